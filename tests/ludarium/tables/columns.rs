//! The uses of columns.

use std::collections::BTreeMap;

use ludarium::catalogue::Evidence;
use ludarium::exchange::import::{self, File};
use ludarium::formats::import::ColumnUse;
use ludarium::formats::row::Column;
use ludarium::store::Store;

use super::{applied, choosing, import, read, try_read};
use crate::archive::Archive;

const REGISTER: &str = "County Museum,,,,\nPrinted,3 May,,,\n\
    Accession No.,Object name,Made,Donor,Valuation\n\
    1950.4,Hoop,1890,\"B. Giver, 2 Mill Lane\",400\n1950.5,Dart,1891,\"B. Giver, 2 Mill Lane\",\n";

fn map(pairs: &[(&str, &str)]) -> BTreeMap<String, String> {
    pairs.iter().map(|(heading, text)| (heading.to_string(), text.to_string())).collect()
}

#[test]
fn a_table_with_no_game_column_is_refused_with_its_headings_or_shows_its_columns() {
    let cause = try_read(REGISTER, &choosing(&[])).unwrap_err().cause;
    assert!(cause.contains(r#""Accession No.", "Object name", "Made", "Donor""#), "{cause}");
    assert!(cause.contains(r#"--column "Object name=game""#), "{cause}");

    let mut options = choosing(&[]);
    (options.needs_game, options.columns.unknown) = (false, ColumnUse::Private);
    let reading = try_read(REGISTER, &options).unwrap();
    assert!(reading.batch.rows.is_empty() && reading.batch.remarks.is_empty());
    let uses: Vec<_> = reading.columns.iter().map(|it| it.used_as.to_string()).collect();
    assert_eq!(uses, ["id", "private", "private", "private", "private"]);
    assert_eq!(reading.columns[1].samples, ["Hoop", "Dart"]);
    assert_eq!(reading.columns[3].samples, ["B. Giver, 2 Mill Lane"]);
}

#[test]
fn each_column_goes_where_it_is_chosen_to() {
    let uses = ["objectname =game", "MADE=Date", "Donor=private", "Valuation=skip"];
    let row = &read(REGISTER, &uses).batch.rows[0];
    let cells = [(Column::Id, "1950.4"), (Column::Game, "Hoop"), (Column::Date, "1890")];
    assert_eq!(row.cells().collect::<Vec<_>>(), cells);
    assert_eq!(
        (&row.extra, &row.private),
        (&map(&[]), &map(&[("Donor", "B. Giver, 2 Mill Lane")]))
    );
    let cause = "secret".parse::<ColumnUse>().unwrap_err().to_string();
    assert!(cause.contains("private") && cause.contains("recorded_by"), "{cause}");
}

#[test]
fn one_remark_names_the_columns_that_will_be_public() {
    let remarks = read(REGISTER, &["Object name=game", "Made=public"]).batch.remarks;
    let [remark] = &remarks[..] else { panic!("{remarks:?}") };
    assert!(remark.contains(r#"columns "Donor", "Valuation" "#), "{remark}");
    assert!(remark.contains("will be public") && remark.contains("--column"), "{remark}");
}

#[test]
fn two_columns_for_one_field_are_joined_or_refused() {
    let table = "game,site,Country,people,Also,date,Made\nHoop,Ur,Iraq,Tewa,Hopi,1950,1890";
    let row = &read(table, &["Country=place", "Also=people", "Made=date"]).batch.rows[0];
    assert_eq!(row.get(Column::Place), Some("Ur, Iraq"));
    assert_eq!(row.values(Column::People), ["Tewa", "Hopi"]);
    assert_eq!((row.get(Column::Date), &row.extra), (Some("1890"), &map(&[("date", "1950")])));
    let cause = try_read(table, &choosing(&["date=date", "Made=date"])).unwrap_err().cause;
    assert!(cause.contains(r#""date" and "Made" are both given as date"#), "{cause}");
}

#[test]
fn museum_numbers_are_ids_and_the_narrowest_wins() {
    let id = |headings: &str| {
        let rows = read(format!("game,{headings}\nHoop,1,2"), &[]).batch.rows;
        rows[0].get(Column::Id).map(str::to_owned)
    };
    for heading in ["Object number", "Museum number", "Catalogue no.", "Cat. #", "Inv.-Nr."] {
        assert_eq!(id(&format!("Accession No.,{heading}")).as_deref(), Some("2"), "{heading}");
    }
    assert_eq!(id("Registration number,Identifier").as_deref(), Some("2"));
    assert_eq!(id("Accession no. (old),Accession date"), None);
}

#[test]
fn a_value_moves_to_the_public_only_when_that_is_chosen() {
    let over = |held: &Evidence, table: &str, uses: &[&str]| {
        applied(&read(table, uses).batch.rows[0], held.clone())
    };
    let public = Evidence { extra: map(&[("Donor", "Ann")]), ..Evidence::default() };
    let private = over(&public, "game,Donor\nHoop,", &["Donor=private"]);
    assert_eq!((&private.extra, &private.private), (&map(&[]), &public.extra));
    let by_default = over(&private, "game,DONOR\nHoop,Bea", &[]);
    assert_eq!((by_default.extra, by_default.private), (map(&[]), map(&[("Donor", "Bea")])));
    assert_eq!(over(&private, "game,Donor\nHoop,Ann", &["Donor=public"]), public);
}

#[test]
fn a_slipped_cell_that_is_private_is_not_quoted_in_a_problem() {
    let mut options = choosing(&[]);
    options.columns.unknown = ColumnUse::Private;
    let rows = try_read("game,Donor\nHoop,Ann, 2 Mill Lane", &options).unwrap().batch.rows;
    assert_eq!((&*rows[0].problems[0].value, &*rows[0].private["column 3"]), ("", "2 Mill Lane"));
}

#[test]
fn a_private_column_is_kept_from_the_public_and_survives_a_curators_export() {
    let archive = Archive::new();
    import(&archive, "id,game,private: Donor\nk1,Hoop,Quillfeather");
    let csv = archive.stdout(&["export", "--format", "csv", "--restricted"]);
    assert!(csv.contains("\"private: Donor\"") && csv.contains("Quillfeather"));
    assert_eq!(import(&archive, csv)["evidence"]["changed"], 0);
    let server = archive.serve(&[]);
    for path in ["/evidence/k1", "/api/v1/evidence/k1", "/export/evidence?format=csv"] {
        let reply = server.get(path);
        assert!(reply.status == 200 && !reply.body.contains("Quillfeather"), "{path}");
    }
}

#[actix_web::test]
async fn a_generated_id_does_not_depend_on_the_uses() {
    let archive = Archive::new();
    let store = Store::open(&archive.path("ludarium.db")).await.unwrap();
    let table = "game,date,Donor\nHoop,1890s,Ann\nHoop,1890s,Bea";
    for (uses, added) in [("Donor=skip", 2), ("Donor=private", 0), ("date=skip", 0)] {
        let reading = read(table, &[uses]);
        let file = File { name: "file".to_owned(), format: reading.format, batch: reading.batch };
        let report = import::import(&store, vec![file], "Test", false, &|| ()).await.unwrap();
        assert_eq!(report.evidence.added, added, "{uses}");
    }
}
