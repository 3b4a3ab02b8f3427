//! Two people have changed one record at once.

use serde_json::Map;

use crate::catalogue::Revised;
use crate::catalogue::merge::join;
use crate::store::{Logged, Store};
use crate::web::http::WebResult;
use crate::web::widgets::difference::Difference;
use crate::web::widgets::record_form::Editable;

/// What the second of them is shown, above a form that holds the work of both.
#[derive(Debug)]
pub struct Conflict {
    /// The revisions made since the form was opened.
    pub meanwhile: Vec<Logged>,
    /// Fields that both changed: their version, and ours.
    pub clashes: Vec<Difference>,
    /// Their other changes, which the form has taken in.
    pub taken: Vec<Difference>,
}

impl Conflict {
    /// The conflict, and a record with both sets of changes, ours where they clash.
    pub async fn between<T: Editable>(
        store: &Store,
        base: &Revised<T>,
        ours: &T,
        theirs: &T,
    ) -> WebResult<(Self, T)> {
        let [old, mine, merged] = [&base.record, ours, theirs].map(serde_json::to_value);
        let (old, mine, mut merged): (_, _, Map<_, _>) =
            (old?, mine?, serde_json::from_value(merged?)?);
        let (index, mut clashing) = (store.index().await?, Vec::new());
        for Difference { field, .. } in Difference::between(&base.record, ours, &index)? {
            let their = merged.shift_remove(&field).unwrap_or_default();
            let mut clashes = false;
            let joined = join(&old[&field], &mine[&field], &their, &mut clashes);
            clashing.extend(clashes.then(|| field.clone()));
            merged.extend((!joined.is_null()).then_some((field, joined)));
        }
        let merged: T = serde_json::from_value(merged.into())?;
        let mut clashes = Difference::between(theirs, &merged, &index)?;
        clashes.retain(|difference| clashing.contains(&difference.field));
        let mut taken = Difference::between(&base.record, theirs, &index)?;
        taken.retain(|difference| !clashing.contains(&difference.field));
        let mut meanwhile = store.log(T::KIND, base.id()).await?;
        meanwhile.retain(|logged| logged.revision > base.revision);
        Ok((Self { meanwhile, clashes, taken }, merged))
    }
}
