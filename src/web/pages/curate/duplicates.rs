//! The games and sources that one which is being saved may be a duplicate of.

use crate::catalogue::Kind;
use crate::web::http::{RequestContext, WebResult};
use crate::web::widgets::record_form::Editable;

#[derive(Debug)]
pub struct Duplicate {
    pub id: String,
    pub heading: String,
    pub withdrawn: bool,
}

impl Duplicate {
    /// The records that are near this one, apart from those that were near it `before` the edit.
    pub async fn all_of<T: Editable>(
        context: &RequestContext,
        record: &T,
        before: Option<&T>,
    ) -> WebResult<Vec<Self>> {
        let (store, mut found) = (&context.store, Vec::<Self>::new());
        if T::KIND == Kind::Evidence {
            return Ok(found);
        }
        let (held, index) = (store.all::<T>().await?, store.index().await?);
        let known = before.map(|before| before.near(&held)).unwrap_or_default();
        for other in record.near(&held) {
            if !known.contains(&other) && found.iter().all(|it| it.id != other.id()) {
                found.push(Self {
                    id: other.id().to_owned(),
                    heading: other.heading(&index),
                    withdrawn: store.get::<T>(other.id()).await?.is_none(),
                });
            }
        }
        Ok(found)
    }
}
