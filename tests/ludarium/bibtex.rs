//! Reading BibTeX: its grammar, its TeX and its names.

use ludarium::catalogue::{Author, Source, SourceType};
use ludarium::formats::import::{Batch, Format, read};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn batch(text: &str) -> Batch {
    let (format, batch) = read(text.as_bytes()).unwrap();
    assert_eq!(format, Format::Bibtex);
    batch
}

/// The source that an entry with these fields gives, with no problem.
fn source(fields: &str) -> Source {
    let mut batch = batch(&format!("@book{{key, {fields}}}"));
    assert_eq!(batch.problems, [], "{fields}");
    batch.sources.remove(0)
}

fn titles(batch: &Batch) -> Vec<&str> {
    batch.sources.iter().map(Source::heading).collect()
}

fn problems(batch: &Batch) -> Vec<(u64, &str)> {
    batch.problems.iter().map(|it| (it.row.unwrap(), it.column.as_str())).collect()
}

/// Each as `family/given`, and an organisation in braces.
pub fn names(people: &[Author]) -> String {
    let name = |author: &Author| match author {
        Author::Person { family, given } => format!("{family}/{given}"),
        Author::Organisation { organisation } => format!("{{{organisation}}}"),
    };
    people.iter().map(name).collect::<Vec<_>>().join(" + ")
}

#[test]
fn what_bibtex_reads_is_read() {
    let file = batch(
        r#"Kept by ann@example.org (the librarian), at 100% of cost
        @preamble{"\newcommand{\x}{y}"}
        @comment{@book{hidden, title = {Hidden}}}
        @STRING(folk = "Folk" # { Notes})
        @Article(a, Title = "Nuts {"}and{"} " # "bolts", journal = FOLK, month = June, year = 1901,)
        % @book{old, title = {Commented out}}
        @artwork {b,
          % a remark
          title = {Board}, month = jan # "~4", abstract = {Sold for $5, and later for $10.}
        }"#,
    );
    assert_eq!((titles(&file), problems(&file)), (vec![r#"Nuts "and" bolts"#, "Board"], vec![]));
    let [article, artwork] = &file.sources[..] else { panic!() };
    assert_eq!((article.container.as_deref(), article.year), (Some("Folk Notes"), Some(1901)));
    assert_eq!(
        [&article.notes[0].text, &artwork.notes[0].text],
        ["month: June", "month: January 4"]
    );
    assert_eq!(artwork.description, "Sold for $5, and later for $10.");
    assert!(file.remarks[0].contains("left out: 1"));
}

#[test]
fn an_entry_that_cannot_be_read_is_a_problem_and_the_rest_come_in() {
    let file = batch(
        "@book{a, title = {First}}\n\
         @book{b, title = {Never {closed}, year = 1901}\n\
         @book{c, title = {No comma} year = 1901}\n\
         @book{a, title = {Same key}}\n\
         @book{\n title = {No key}}\n\
         @book{d, title = {Undefined}, publisher = hill}\n\
         @book e, title = {No brace}}\n\
         @book{f, title = {Orphan}, crossref = {gone}, year = {Meiji era}}\n\
         @book{g, title = {Cut",
    );
    assert_eq!(titles(&file), ["First", "Same key", "No key", "Undefined", "Orphan"]);
    let slugs: Vec<_> = file.sources.iter().map(|source| source.slug.as_str()).collect();
    assert_eq!(slugs, ["a", "", "", "d", "f"]);
    let expected = [(2, "entry"), (3, "entry"), (4, "key"), (5, "key"), (7, "publisher")];
    let later = [(8, "entry"), (9, "crossref"), (9, "year"), (10, "entry")];
    assert_eq!(problems(&file), [&expected[..], &later].concat());
    assert_eq!(file.sources[3].publisher.as_deref(), Some("hill"));
    assert_eq!(file.sources[4].notes[0].text, "date: Meiji era");
}

#[test]
fn a_part_inherits_from_the_whole_that_it_refers_to() {
    let file = batch(
        "@incollection{part, author = {Lee, Ann}, title = {Darts}, crossref = {Whole}, date = {1990}}
         @book{whole, editor = {Kay, Bo}, title = {Pastimes}, year = 1991, doi = {10.1/whole},
               xdata = {press}, crossref = {part}}
         @xdata{press, publisher = {Vale}}",
    );
    let part = &file.sources[0];
    assert_eq!((part.r#type, part.year, &part.url), (Some(SourceType::Chapter), Some(1990), &None));
    assert_eq!(
        [&part.container, &part.publisher].map(Option::as_deref),
        ["Pastimes", "Vale"].map(Some)
    );
    assert_eq!((names(&part.editors), file.sources.len()), ("Kay/Bo".to_owned(), 2));
}

#[test]
fn tex_becomes_the_text_that_it_prints() {
    for (tex, text) in [
        (r#"Mar{\'\i}a, na\"{\i}ve \'Etude"#, "María, naïve Étude"),
        (r"Fran\c cois, M\o ller, {\L}\'od\'z, Vi\d{\^e}t", "François, Møller, Łódź, Việt"),
        (r"On {\em hoops} and \textit{\textbf{darts}}", "On hoops and darts"),
        (r"\mkbibquote{Hoop} and ``dart'' and `pin'", "“Hoop” and “dart” and ‘pin’"),
        (r"19\textsuperscript{th} century, $^{14}$C", "19th century, ¹⁴C"),
        (r"An 8$\times$8 board for $n$ men", "An 8×8 board for n men"),
        (r"1880--1900---or so\ldots and 5\% \& \$3", "1880–1900—or so… and 5% & $3"),
        (r"From $5-$10, or US$ 3", "From $5-$10, or US$ 3"),
        (
            r"{\noopsort{b}}See \url{http://a.org/~b--c} or http://a.org/x\_y--z",
            "See http://a.org/~b--c or http://a.org/x_y--z",
        ),
        (r"\href{http://a.org}{The site}", "The site (http://a.org)"),
    ] {
        assert_eq!(source(&format!("title = {{{tex}}}")).heading(), text);
    }
    let file = batch(r"@book{a, title = {The \glyph{A1} sign}}");
    assert_eq!(
        (titles(&file), problems(&file)),
        (vec![r"The \glyph{A1} sign"], vec![(1, "title")])
    );
}

#[test]
fn urls_work_and_years_are_found() {
    for (field, url) in [
        (r"url = {https://a.org/x\_y--z?q=1\&r=a\%20b}", "https://a.org/x_y--z?q=1&r=a%20b"),
        (r"url = {http://a.org/{~}b/{\_}c http://b.org}", "http://a.org/~b/_c"),
        ("url = {http://a.org/long\n   /path}", "http://a.org/long/path"),
        (r"url = {\url{www.a.org/\~{}b}}", "https://www.a.org/~b"),
        (r"doi = {doi:10.1/a--b\_c}", "https://doi.org/10.1/a--b_c"),
    ] {
        assert_eq!(source(field).url.as_deref(), Some(url));
    }
    for (typed, year) in
        [("1899a", 1899), ("[c1907]", 1907), ("1902--03", 1902), ("850", 850), ("500 BC", -499)]
    {
        assert_eq!(source(&format!("year = {{{typed}}}")).year, Some(year));
    }
    assert_eq!(source("year = {n.d.}").year, None);
}

#[test]
fn a_list_of_names_gives_the_right_people() {
    for (list, people) in [
        ("Lee, Ann AND Kay, Bo", "Lee/Ann + Kay/Bo"),
        ("Lee, Ann; Kay, Bo;", "Lee/Ann + Kay/Bo"),
        ("Ann Lee, Bo Kay, and Cy Orr", "Lee/Ann + Kay/Bo + Orr/Cy"),
        ("Ann Lee, Bo Kay, Cy Orr", "Lee/Ann + Kay/Bo + Orr/Cy"),
        (r"Lee, A., Kay, B. C., \& Orr, C.", "Lee/A. + Kay/B. C. + Orr/C."),
        ("Lee A, Kay BC", "Lee/A + Kay/BC"),
        ("Kay, Jr., Bo and Orr, Cy, III and Al Day Sr.", "Kay/Bo, Jr. + Orr/Cy, III + Day/Al, Sr."),
        ("Bo Kay, Jr.", "Kay/Bo, Jr."),
        ("Jan van der Berg and de la Cruz, Ana Maria", "van der Berg/Jan + de la Cruz/Ana Maria"),
        (r"{\'E}mile Pe\~na and Fran\c cois {La Flesche}", "Peña/Émile + La Flesche/François"),
        (
            "{Hoop and Dart, Ltd} and Alfonso X and Plato",
            "{Hoop and Dart, Ltd} + Alfonso X/ + Plato/",
        ),
        ("Bureau of American Ethnology", "{Bureau of American Ethnology}"),
        ("family=Berg, given=Jan, prefix=van, useprefix=true", "van Berg/Jan"),
    ] {
        assert_eq!(names(&source(&format!("author = {{{list}}}")).authors), people, "{list}");
    }
    assert_eq!(source("author = {Kay, Jr., Bo}").authors[0].full_name(), "Bo Kay Jr.");
}

#[test]
fn a_doubtful_list_of_names_is_a_problem_and_is_kept() {
    for (list, people) in [
        ("Lee, Ann et al.", "Lee/Ann"),
        ("Lee, Ann and others", "Lee/Ann"),
        ("Ann Lee, Bo Kay", "Ann Lee/Bo Kay"),
        ("Lee, Ann, Kay, Bo", "{Lee, Ann, Kay, Bo}"),
    ] {
        let file = batch(&format!("@book{{a, editor = {{{list}}}}}"));
        assert_eq!(problems(&file), [(1, "editor")], "{list}");
        assert_eq!(names(&file.sources[0].editors), people);
        assert_eq!(file.sources[0].notes[0].text, format!("editor: {list}"));
    }
}

#[test]
fn only_fields_that_describe_the_work_are_kept() {
    let file = batch(
        r"@book{a, title = {Darts}, edition = {2}, Local-Url = {/Users/ann/a.pdf}, owner = {ann},
          Bdsk-File-1 = {YnBsaXN0}, annote = {Dull}, date-added = {2020-01-01}, lent-to = {Bo},
          url = {file:///home/ann/a.pdf}, note = {C:\Papers\a.pdf}}",
    );
    assert_eq!((&file.sources[0].url, &*file.sources[0].notes[0].text), (&None, "edition: 2"));
    for name in
        ["local-url", "owner", "bdsk-file-1", "annote", "date-added", "lent-to", "url (", "note ("]
    {
        assert!(file.remarks[0].contains(name), "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_damaged_entry_takes_the_next_with_it(
        field in "author|title|url|year|crossref",
        value in r#"([{}\\"$^~,;#=@% é'`-]|and |Jr\.|et al|[A-Z]|url|c |http://|family=){0,14}"#,
    ) {
        let file = batch(&format!("@book{{a, {field} = {{{value}}}}}\n@book{{z, title = {{Last}}}}"));
        prop_assert_eq!(titles(&file).pop(), Some("Last"));
    }
}

#[test]
fn another_calendars_year_a_marked_editor_and_a_lost_at_sign_are_never_passed_in_silence() {
    for (typed, year) in [("5660 [1900]", 1900), ("1350 A.H. (1931)", 1931), ("1975 [1907]", 1975)]
    {
        assert_eq!(source(&format!("title = {{A}}, year = {{{typed}}}")).year, Some(year));
    }
    let file = batch(
        "@book{a, title = {A}, year = {1350 AH}}\n@book{b, title = {B}, author = {Doe, J. (ed.)}}\n\
         book{c, title = {C}}\n\u{1b}[31m@book{d, title = {D}}",
    );
    assert_eq!(titles(&file), ["A", "B", "D"]);
    assert_eq!((file.sources[0].year, names(&file.sources[1].authors)), (None, "Doe/J.".into()));
    assert_eq!(problems(&file).iter().map(|(row, _)| *row).collect::<Vec<_>>(), [1, 2, 3]);
}
