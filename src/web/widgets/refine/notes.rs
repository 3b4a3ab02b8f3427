//! What a filter of dates leaves out, or lets in, that a reader would not expect.

use super::Refine;
use crate::catalogue::{Kind, Selection};
use crate::words::counted;

#[derive(Debug)]
pub struct DateNote {
    pub text: String,
    /// The words and address of a link that shows those records, or hides them.
    pub action: Option<(&'static str, String)>,
}

impl DateNote {
    pub(super) fn all(refine: &Refine, selection: &Selection<'_>) -> Vec<Self> {
        let (kind, mut notes) = (selection.kind(), Vec::new());
        let noun = if kind == Kind::Evidence { "record" } else { kind.name() };
        let counted = |count| counted(count, noun);
        if selection.open_ended > 0 {
            let others = refine.kept.without(&["open_ends"]);
            let (lead, action, target) = if selection.includes_open_ends() {
                ("Included", "Leave out", others.and("open_ends", "no"))
            } else {
                ("Left out", "Include", others)
            };
            let text = format!(
                "{lead}: {} that only an open end (“or earlier”, “or later”) brings into these years.",
                counted(selection.open_ended),
            );
            notes.push(Self { text, action: Some((action, target.link(&refine.path))) });
        }
        if selection.undated > 0 {
            let lack = if kind == Kind::Evidence { "date" } else { "dated evidence" };
            let others = refine.parameters.without(&["from", "to", "century", "open_ends"]);
            let base = refine.path.rsplit_once('/').map_or("", |(base, _)| base);
            let list = others.with("missing", "date").link(&format!("{base}/{}", kind.plural()));
            notes.push(Self {
                text: format!("Left out: {} with no {lack}.", counted(selection.undated)),
                // One list cannot ask for both of what is missing.
                action: (others.get("missing") != Some("place")).then_some(("See which", list)),
            });
        }
        if selection.without_year > 0 {
            let text = format!("Left out: {} with no year.", counted(selection.without_year));
            notes.push(Self { text, action: None });
        }
        notes
    }
}
