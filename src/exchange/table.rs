//! A list of games or sources as a table of themselves, where an export has their evidence.

use std::io;

use tokio::sync::mpsc;

use super::export::{ExportError, Pieces};
use crate::catalogue::{Author, Entry, Facet, Filter, Game, Index, Record, Source};
use crate::formats::export::csv::guarded;
use crate::store::Store;

const BATCH: usize = 250;

/// A column's heading, and its cell for a record and the index's entry of it.
pub type Column<T> = (&'static str, fn(&T, &Entry, &Index) -> String);

/// A record that can be a row of a table.
pub trait Tabular: Record + 'static {
    const COLUMNS: &'static [Column<Self>];
}

impl Tabular for Game {
    const COLUMNS: &'static [Column<Self>] = &[
        ("slug", |game, _, _| game.slug.clone()),
        ("name", |game, _, _| game.title().to_owned()),
        ("other_names", |game, _, _| joined(game.spellings().filter(|it| *it != game.title()))),
        ("peoples", |_, entry, index| labels(entry, index, Facet::People)),
        ("classes", |game, _, _| joined(&game.classes)),
        ("regions", |game, _, _| joined(&game.regions)),
        ("periods", |game, _, _| joined(&game.periods)),
        ("countries", |_, entry, index| labels(entry, index, Facet::Country)),
        ("playable", |_, entry, _| if entry.playable { "yes" } else { "no" }.to_owned()),
        ("evidence_records", |_, entry, _| entry.evidence.to_string()),
        ("summary", |game, _, _| game.summary.clone()),
    ];
}

impl Tabular for Source {
    const COLUMNS: &'static [Column<Self>] = &[
        ("slug", |source, _, _| source.slug.clone()),
        ("authors", |source, _, _| joined(source.authors.iter().map(Author::inverted))),
        ("editors", |source, _, _| joined(source.editors.iter().map(Author::inverted))),
        ("year", |source, _, _| joined(source.year.map(|year| year.to_string()))),
        ("title", |source, _, _| joined(&source.title)),
        ("container", |source, _, _| joined(&source.container)),
        ("series", |source, _, _| joined(&source.series)),
        ("volume", |source, _, _| joined(&source.volume)),
        ("issue", |source, _, _| joined(&source.issue)),
        ("pages", |source, _, _| joined(&source.pages)),
        ("publisher", |source, _, _| joined(&source.publisher)),
        ("place", |source, _, _| joined(&source.place)),
        ("url", |source, _, _| joined(&source.url)),
        ("as_recorded", |source, _, _| joined(&source.as_recorded)),
        ("evidence_records", |_, entry, _| entry.evidence.to_string()),
    ];
}

fn joined(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    texts.into_iter().map(|text| text.as_ref().to_owned()).collect::<Vec<_>>().join("; ")
}

fn labels(entry: &Entry, index: &Index, facet: Facet) -> String {
    let mut labels: Vec<_> = index.labels(entry, facet).collect();
    labels.sort_unstable();
    joined(labels)
}

/// Begins to write the records that meet a filter as CSV, in the list's order.
pub fn table<T: Tabular>(store: Store, filter: Filter) -> Pieces {
    let (sender, pieces) = mpsc::channel(1);
    tokio::spawn(async move {
        let written = async {
            let (snapshot, index) = store.indexed_snapshot().await?;
            let written = write::<T>(snapshot.store(), &index, &filter, &sender).await;
            snapshot.close().await;
            written
        };
        if let Err(error) = written.await {
            // If the reader has gone, there is nobody to tell.
            let _ = sender.send(Err(error)).await;
        }
    });
    pieces
}

async fn write<T: Tabular>(
    store: &Store,
    index: &Index,
    filter: &Filter,
    sender: &mpsc::Sender<Result<Vec<u8>, ExportError>>,
) -> Result<(), ExportError> {
    let gone = |_| io::Error::from(io::ErrorKind::BrokenPipe);
    // The mark tells a spreadsheet that the file is UTF-8.
    let mut head = "\u{feff}".as_bytes().to_vec();
    line(&mut head, T::COLUMNS.iter().map(|(heading, _)| (*heading).to_owned()))?;
    let entries = store.select(index, T::KIND, filter).await?.entries;
    sender.send(Ok(head)).await.map_err(gone)?;
    for batch in entries.chunks(BATCH) {
        let ids: Vec<_> = batch.iter().map(|entry| entry.id.clone()).collect();
        let mut rows = Vec::new();
        for (held, entry) in store.get_each::<T>(ids).await?.iter().zip(batch) {
            line(&mut rows, T::COLUMNS.iter().map(|(_, cell)| cell(&held.record, entry, index)))?;
        }
        sender.send(Ok(rows)).await.map_err(gone)?;
    }
    Ok(())
}

fn line(out: &mut Vec<u8>, cells: impl Iterator<Item = String>) -> io::Result<()> {
    let mut format = csv::WriterBuilder::new();
    format.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::Always);
    let mut writer = format.from_writer(out);
    writer.write_record(cells.map(|cell| guarded(&cell).into_owned()))?;
    writer.flush()
}
