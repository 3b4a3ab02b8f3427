//! Making the derived schemas say what serde sends. They are mended here, in one pass, so that a
//! new type is described rightly without attributes of its own.

use serde_json::{Value, json};

/// Mends every schema in a description.
pub fn mend(description: &mut Value) {
    let whole = description.clone();
    visit(description, &whole);
}

fn visit(value: &mut Value, whole: &Value) {
    if let Some(schema) = value.as_object_mut() {
        // This comes from refusing unknown keys in an import. A reply has more keys wherever the
        // type is flattened into another, and may gain some in any release.
        schema.retain(|key, value| key != "additionalProperties" || *value != false);
        if let Some(names) = schema.get_mut("propertyNames").filter(|it| it["type"] == "integer") {
            *names = json!({ "type": "string", "pattern": "^-?[0-9]+$" });
        }
        // A flattened `None` is not null, but the absence of its keys.
        for part in schema.get_mut("allOf").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(some) = optional(part) {
                let keys =
                    required(some, whole).into_iter().map(|key| json!({ "required": [key] }));
                let keys: Vec<_> = keys.collect();
                *part = if keys.is_empty() {
                    some.clone()
                } else {
                    json!({ "anyOf": [some, { "not": { "anyOf": keys } }] })
                };
            }
        }
    }
    match value {
        Value::Object(parts) => parts.values_mut().for_each(|part| visit(part, whole)),
        Value::Array(parts) => parts.iter_mut().for_each(|part| visit(part, whole)),
        _ => {}
    }
}

/// The schema of `T`, if this is that of an `Option<T>`.
fn optional(schema: &Value) -> Option<&Value> {
    match &schema["oneOf"].as_array()?[..] {
        [null, some] | [some, null] if null["type"] == "null" => Some(some),
        _ => None,
    }
}

/// The keys that an object of a schema always has.
fn required<'a>(schema: &'a Value, whole: &'a Value) -> Vec<&'a Value> {
    let named = schema["$ref"].as_str().and_then(|it| whole.pointer(it.strip_prefix('#')?));
    let parts = schema["allOf"].as_array().into_iter().flatten().chain(named);
    let own = schema["required"].as_array().into_iter().flatten();
    own.chain(parts.flat_map(|part| required(part, whole))).collect()
}
