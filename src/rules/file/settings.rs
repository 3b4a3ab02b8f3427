//! Reading `[[settings]]`.

use super::fields::Fields;
use crate::rules::{Answer, RESERVED_NAMES, Range, Setting, SettingKind, Value};

pub fn read(file: &mut Fields<'_>) -> Vec<Setting> {
    let settings = file.each("settings", 24, read_setting);
    file.refuse_repeats("settings", settings.iter().map(|setting| &setting.name));
    settings
}

fn read_setting(fields: &mut Fields<'_>) -> Setting {
    let name = fields.name("name");
    if RESERVED_NAMES.contains(&name.as_str()) {
        fields.fault("name", format!("“{name}” has another use in addresses; choose another name"));
    }
    let kind = fields.required("kind").unwrap_or_default();
    let reading = kind == SettingKind::Reading;
    let evidence = if reading { fields.text("evidence") } else { fields.or_default("evidence") };
    let answers = fields.each("answers", 12, |answer| Answer {
        value: answer.name("value"),
        label: answer.text("label"),
        case: if reading { answer.text("case") } else { answer.or_default("case") },
    });
    fields.refuse_repeats("answers", answers.iter().map(|answer| &answer.value));
    if (reading || fields.has("answers")) && answers.len() < 2 {
        fields.fault("answers", format!("“{name}” needs at least two answers"));
    }
    let (default, range) = match answers.first() {
        Some(first) => (Value::Word(first.value.clone()), Range::Answers { answers }),
        None => {
            let range = Range::Numbers {
                min: fields.required("min").unwrap_or(0),
                max: fields.required("max").unwrap_or(u32::MAX),
                step: fields.optional("step").unwrap_or(1).max(1),
            };
            (fields.required("default").unwrap_or(Value::Number(0)), range)
        }
    };
    let setting =
        Setting { name, kind, question: fields.text("question"), evidence, default, range };
    if fields.has("default") && !setting.allows(&setting.default) {
        fields.fault("default", format!("the default must be {}", setting.wanted()));
    }
    setting
}
