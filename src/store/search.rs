//! Finding records: the full-text search, and the filter that it is part of.

use rustc_hash::FxHashSet;

use super::{Audience, Store, StoreError};
use crate::catalogue::search::{Query, Term};
use crate::catalogue::{Filter, Index, Kind, Selection, Sort};

/// How many rows of `search` are kept for each kind and audience.
const ROWS: i64 = 1 << 40;

/// Ranking costs ten times as much as finding, and says little of words that so many records have.
const MOST_RANKED: usize = 5000;

/// Each word of a query costs a suggestion two more searches.
const MOST_WORDS_CORRECTED: usize = 6;

/// A record's row of `search` is this and its number. Each kind has one run of rows for the public,
/// and then one for the text that only curators see, so that a query reads no other kind's.
pub(super) fn first_row(kind: Kind, audience: Audience) -> i64 {
    (2 * kind as i64 + audience as i64) * ROWS
}

impl Store {
    /// The records of a kind that meet a filter, its query included.
    pub async fn select<'a>(
        &self,
        index: &'a Index,
        kind: Kind,
        filter: &Filter,
    ) -> Result<Selection<'a>, StoreError> {
        let hits = match filter.query.is_blank() {
            true => None,
            false => Some(self.search(index, kind, filter).await?),
        };
        Ok(index.select(kind, filter, hits.as_deref()))
    }

    /// A query near to the filter's own which, with its other conditions, does find something.
    pub(crate) async fn suggest(
        &self,
        index: &Index,
        kind: Kind,
        filter: &Filter,
    ) -> Result<Option<String>, StoreError> {
        let finds = async |text: &str| {
            let Ok(query) = Query::parse(text) else { return Ok(false) };
            let filter = Filter { query, sort: Some(Sort::Name), ..filter.clone() };
            Ok::<_, StoreError>(!self.select(index, kind, &filter).await?.entries.is_empty())
        };
        let typed = filter.query.text.as_str();
        let words: Vec<_> = filter.query.unquoted_words().take(MOST_WORDS_CORRECTED).collect();
        let mut corrected = Vec::new();
        for &word in &words {
            let is_known = finds(word).await?;
            corrected.extend(if is_known { Some(word) } else { index.nearest_word(word) });
        }
        let without = |left_out: usize| {
            [&corrected[..left_out], &corrected[left_out + 1..]].concat().join(" ")
        };
        let mut near = Vec::from_iter(index.suggest(typed).map(str::to_owned));
        near.extend([words.concat(), corrected.join(" ")]);
        near.extend((0..corrected.len()).rev().map(without));
        for text in near.into_iter().filter(|text| !text.is_empty() && text != typed) {
            if finds(&text).await? {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }

    /// The numbers of the records that a filter's query finds, best first if that is its order.
    async fn search(
        &self,
        index: &Index,
        kind: Kind,
        filter: &Filter,
    ) -> Result<Vec<i64>, StoreError> {
        const FOUND: &str = "SELECT json_group_array(rowid % ?) FROM search
                             WHERE search MATCH ? AND rowid >= ? AND rowid < ?";
        const RANKED: &str = "SELECT json_group_array(rowid % ?) FROM
                              (SELECT rowid FROM search WHERE search MATCH ? AND rowid >= ? AND rowid < ?
                               ORDER BY bm25(search, 10, 1), rowid)";
        if filter.query.terms.is_empty() {
            return Ok(Vec::new());
        }
        let terms = expression(index, &filter.query);
        let mut hits = self.matching(FOUND, kind, &terms).await?;
        if filter.order() == Sort::Relevance && hits.len() > MOST_RANKED {
            hits.splice(..0, self.matching(FOUND, kind, &format!("names: ({terms})")).await?);
        } else if filter.order() == Sort::Relevance && hits.len() > 1 {
            hits = self.matching(RANKED, kind, &terms).await?;
        }
        // For curators, a record can also be found by both the public's text and their own.
        let mut seen = FxHashSet::with_capacity_and_hasher(hits.len(), Default::default());
        hits.retain(|number| seen.insert(*number));
        Ok(hits)
    }

    /// The numbers come as one row in place of thousands: each row costs a trip between threads.
    async fn matching(
        &self,
        query: &'static str,
        kind: Kind,
        expression: &str,
    ) -> Result<Vec<i64>, StoreError> {
        let (first, end) =
            (first_row(kind, Audience::Public), first_row(kind, self.audience) + ROWS);
        let hits = sqlx::query_scalar(query).bind(ROWS).bind(expression).bind(first).bind(end);
        let hits: String = hits.fetch_one(&self.pool).await?;
        Ok(serde_json::from_str(&hits)?)
    }
}

/// A query in the syntax of FTS5.
fn expression(index: &Index, query: &Query) -> String {
    // Folded words hold only letters and digits, so quoting them is all the escaping needed.
    let quoted =
        |term: &Term| format!("\"{}\"{}", term.words.join(" "), if term.prefix { "*" } else { "" });
    let joined = |terms: &[Term], by| terms.iter().map(quoted).collect::<Vec<_>>().join(by);
    let runs = index.respell(query).into_iter().map(|(typed, spellings)| {
        if spellings.is_empty() {
            return joined(typed, " ");
        }
        format!("(({}) OR {})", joined(typed, " "), joined(&spellings, " OR "))
    });
    runs.collect::<Vec<_>>().join(" AND ")
}
