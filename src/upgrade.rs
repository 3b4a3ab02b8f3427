//! Bringing up to date the records that an earlier release imported.

use crate::catalogue::Source;
use crate::formats::reference::with_parse;
use crate::store::{Change, Origin, Store, StoreError};

/// Parses the references that an earlier release imported as typed, unless a curator has changed
/// their sources. With nothing to do it takes no write lock.
pub(crate) async fn parse_stored(store: &Store) -> Result<(), StoreError> {
    let mut waiting = store.sources_imported_as_typed().await?;
    waiting.retain(|source| with_parse(source.clone()) != *source);
    if waiting.is_empty() {
        return Ok(());
    }
    // As an import's, so that later imports may still change these fields.
    let (author, reason) = ("Ludarium".to_owned(), "Parsed the typed reference".to_owned());
    let mut edit = store.edit(Change { origin: Origin::Import, author, reason }).await?;
    for source in waiting {
        // Another process may have changed it meanwhile.
        if edit.get::<Source>(&source.slug).await?.is_some_and(|held| held.record == source) {
            edit.save(&with_parse(source)).await?;
        }
    }
    edit.commit().await
}
