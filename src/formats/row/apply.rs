//! From a row to its record.

use super::{Column, Row, locate, one_line};
use crate::catalogue::{Date, Evidence, Problem, read_date, read_edtf, read_plain_date};

const DATE: [Column; 2] = [Column::Date, Column::Edtf];
const CONFIDENCE: [Column; 3] =
    [Column::Confidence, Column::ConfidenceBy, Column::ConfidenceReason];

impl Row {
    /// Whether the row has something in these columns that the held row has not.
    pub fn differs(&self, held: &Self, columns: &[Column]) -> bool {
        columns.iter().any(|c| self.get(*c).is_some_and(|text| Some(text) != held.get(*c)))
    }

    /// Puts what the row supplies into a record, apart from its games and sources.
    ///
    /// `held` is the record's own row. Cells that repeat it are passed over, so that what a table
    /// cannot express survives a trip through one.
    pub fn apply(&self, held: &Self, evidence: &mut Evidence) {
        let is_new = |column| self.differs(held, &[column]);
        let text = |column| self.get(column).filter(|_| is_new(column)).map(str::to_owned);
        evidence.r#type = text(Column::Type).map(|kind| one_line(&kind)).or(evidence.r#type.take());
        evidence.recorded_by = text(Column::RecordedBy).or(evidence.recorded_by.take());
        evidence.credit = text(Column::Credit).or(evidence.credit.take());
        for (column, prose) in
            [(Column::Rules, &mut evidence.rules), (Column::Content, &mut evidence.content)]
        {
            if let Some(text) = text(column) {
                *prose = text;
            }
        }
        for (column, values) in [
            (Column::People, &mut evidence.peoples),
            (Column::Uncertainty, &mut evidence.uncertainty),
            (Column::Ages, &mut evidence.players.ages),
            (Column::Genders, &mut evidence.players.genders),
            (Column::Status, &mut evidence.players.status),
            (Column::Spaces, &mut evidence.players.spaces),
        ] {
            if is_new(column) {
                *values = self.values(column);
            }
        }
        self.apply_extra(held, evidence);

        if self.differs(held, &DATE) {
            let problems = self.apply_date(&mut evidence.date);
            replace_problems(evidence, &DATE, problems);
        }
        if self.differs(held, &CONFIDENCE) {
            let problems = self.apply_confidence(evidence);
            replace_problems(evidence, &CONFIDENCE, problems);
        }
        if self.differs(held, &locate::COLUMNS) {
            let problems = locate::apply(self, &mut evidence.locations);
            replace_problems(evidence, &locate::COLUMNS, problems);
        }
        for column in Column::all().filter(|column| is_taken_as_written(*column) && is_new(*column))
        {
            let found = self.problems.iter().filter(|problem| problem.column == column.name());
            replace_problems(evidence, &[column], found.cloned().collect());
        }
        for problem in &self.problems {
            if !evidence.problems.iter().any(|held| is_same(held, problem)) {
                evidence.problems.push(problem.clone());
            }
        }
    }

    /// A cell that is to be parsed, unless it is a program's way of writing "nothing".
    pub(super) fn stated(&self, column: Column) -> Option<&str> {
        let is_blank = |text: &&str| {
            let blanks = ["-", "–", "—", "na", "n/a", "nan", "null", "none"];
            blanks.iter().any(|blank| text.eq_ignore_ascii_case(blank))
        };
        self.get(column).filter(|text| !is_blank(text))
    }

    /// The date as recorded decides. The `edtf` column gives a value to one that cannot be read.
    fn apply_date(&self, date: &mut Date) -> Vec<Problem> {
        let read = |column| {
            let text = self.stated(column).unwrap_or("");
            if let Some(cause) = self.ambiguous.get(&column) {
                return Err(self.problem(column, text, cause));
            }
            let read = if column == Column::Edtf { read_edtf } else { read_date };
            read(text).map_err(|cause| self.problem(column, text, cause))
        };
        if DATE.iter().all(|column| self.stated(*column).is_none()) {
            return Vec::new();
        }
        let recorded = self.stated(Column::Date).unwrap_or("");
        // Words that have to be interpreted do not overrule someone who says what they mean.
        let edtf_decides = self.stated(Column::Edtf) == Some(recorded)
            || read_plain_date(recorded) != read_date(recorded);
        let (edtf, mut problems) = match (read(Column::Date), read(Column::Edtf)) {
            (_, Ok(Some(given))) if edtf_decides => (Some(given), Vec::new()),
            (Ok(Some(read)), Ok(Some(given))) if read != given => {
                let cause = format!("it disagrees with the date, whose value {read} is used");
                (Some(read), vec![self.problem(Column::Edtf, &given, cause)])
            }
            (Err(_), Ok(Some(given))) => (Some(given), Vec::new()),
            (Ok(read), Ok(given)) => (read.or(given), Vec::new()),
            (read, given) => {
                (read.clone().ok().flatten(), read.err().into_iter().chain(given.err()).collect())
            }
        };
        // A reader that has faulted the date knows the cause better.
        problems.retain(|found| self.problems.iter().all(|known| known.column != found.column));
        date.inferred &= date.edtf == edtf;
        date.edtf = edtf;
        if let Some(text) = self.stated(Column::Date) {
            text.clone_into(&mut date.as_recorded);
        }
        problems
    }

    fn apply_confidence(&self, evidence: &mut Evidence) -> Vec<Problem> {
        let mut problems = Vec::new();
        if let Some(text) = self.stated(Column::Confidence) {
            let number = text.trim_end_matches(['%', ' ', '\u{a0}']).replace(',', ".").parse();
            let whole = |n: &f64| n.fract() == 0.0 && (0.0..=100.0).contains(n);
            let confidence = number.ok().filter(whole).map(|whole| whole as u8);
            let ambiguity = self.ambiguous.get(&Column::Confidence).copied();
            let confidence =
                confidence.filter(|_| ambiguity.is_none() || confidence == evidence.confidence);
            if confidence.is_none() {
                let cause = ambiguity.unwrap_or("a confidence is a whole number from 0 to 100");
                problems.push(self.problem(Column::Confidence, text, cause));
            }
            // Whoever assessed the former figure did not assess this one.
            if std::mem::replace(&mut evidence.confidence, confidence) != confidence {
                (evidence.confidence_by, evidence.confidence_reason) = (None, None);
            }
        }
        let given = |column| self.get(column).map(str::to_owned);
        evidence.confidence_by = given(Column::ConfidenceBy).or(evidence.confidence_by.take());
        evidence.confidence_reason =
            given(Column::ConfidenceReason).or(evidence.confidence_reason.take());
        problems
    }
}

/// Whether nothing but its reader finds problems with a column's cells.
fn is_taken_as_written(column: Column) -> bool {
    let parsed = [&DATE[..], &CONFIDENCE, &locate::COLUMNS, &[Column::Id, Column::Game]];
    parsed.iter().all(|columns| !columns.contains(&column))
}

/// Replaces the problems of columns that were read again. One that has only moved to another row
/// stays as it is, so that sorting a table revises nothing.
fn replace_problems(evidence: &mut Evidence, columns: &[Column], mut found: Vec<Problem>) {
    evidence.problems.retain(|held| {
        let again = found.iter().position(|problem| is_same(problem, held));
        again.map(|at| found.remove(at)).is_some()
            || columns.iter().all(|column| column.name() != held.column)
    });
    evidence.problems.extend(found);
}

fn is_same(a: &Problem, b: &Problem) -> bool {
    (&a.column, &a.value, &a.cause) == (&b.column, &b.value, &b.cause)
}
