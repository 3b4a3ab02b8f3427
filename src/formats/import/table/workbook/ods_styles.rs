//! What an ods file's styles say of dates and of hidden sheets.

use rustc_hash::{FxHashMap, FxHashSet};

use super::date::DateFormat;
use super::package::Node;

#[derive(Debug, Default)]
pub(super) struct Styles {
    dates: FxHashMap<String, DateFormat>,
    /// For each style of cell, its number format or else the style that it inherits one from.
    leads_to: FxHashMap<String, String>,
    hidden_sheets: FxHashSet<String>,
    /// The style that is being read.
    name: String,
    date: Option<DateFormat>,
}

impl Styles {
    pub fn visit(&mut self, node: &Node<'_>) {
        match (node, &mut self.date) {
            (Node::Open("style", style), _) => {
                self.name = style.get("name").unwrap_or_default();
                let next = style.get("data-style-name").or_else(|| style.get("parent-style-name"));
                self.leads_to.extend(next.map(|next| (self.name.clone(), next)));
            }
            (Node::Open("table-properties", it), _)
                if it.get("display").as_deref() == Some("false") =>
            {
                self.hidden_sheets.insert(self.name.clone());
            }
            (Node::Open("date-style", style), _) => {
                self.name = style.get("name").unwrap_or_default();
                self.date = Some(DateFormat::default());
            }
            (Node::Close("date-style"), date) => {
                self.dates.extend(date.take().map(|date| (self.name.clone(), date)));
            }
            (
                Node::Open(part @ ("year" | "month" | "day" | "hours" | "minutes" | "seconds"), _),
                Some(date),
            ) => {
                date.push(None);
                date.year |= *part == "year";
                date.month |= *part == "month";
                date.day |= *part == "day";
                date.time |= *part == "hours";
            }
            (Node::Text(text), Some(date)) if !text.contains('\n') => date.push(Some(text)),
            _ => {}
        }
    }

    pub fn hides_sheet(&self, style: &str) -> bool {
        self.hidden_sheets.contains(style)
    }

    pub fn date_format(&self, style: &str) -> Option<&DateFormat> {
        const DEEPEST: usize = 10;
        let chain = std::iter::successors(Some(style), |it| self.leads_to.get(*it).map(|to| &**to));
        chain.take(DEEPEST).find_map(|name| self.dates.get(name))
    }
}
