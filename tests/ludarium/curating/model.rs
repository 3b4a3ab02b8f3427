//! What one imported record, its games and its source should be after some acts, worked out
//! without the product's code, and the check that the archive agrees.

use std::collections::{BTreeMap, BTreeSet};

use ludarium::catalogue::{Evidence, Game, Record, Revised, Source};
use ludarium::store::Store;
use serde_json::{Value, json};

use crate::archive::Server;
use crate::upkeep::block_on;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Evidence,
    Game,
    OtherGame,
    Source,
}

/// What a curator can change in the evidence, and restoring changes back.
#[derive(Debug, Clone)]
pub struct Mends {
    pub kind: String,
    pub pages: String,
    pub game: Target,
}

pub struct Model {
    case: u32,
    pub mends: Mends,
    /// The mends as each revision of the evidence has them.
    pub history: Vec<Mends>,
    pub restricted: BTreeSet<Target>,
    pub withdrawn: BTreeSet<Target>,
    pub statements: BTreeMap<(Target, &'static str), Vec<String>>,
    pub coarsened: bool,
    pub valuation_is_private: bool,
    /// Whether the evidence has been kept from the public. No act lifts that.
    pub hidden: bool,
}

impl Model {
    pub fn new(case: u32) -> Self {
        Self {
            case,
            mends: Mends { kind: "Object".into(), pages: "7".into(), game: Target::Game },
            history: Vec::new(),
            restricted: BTreeSet::new(),
            withdrawn: BTreeSet::new(),
            statements: BTreeMap::new(),
            coarsened: false,
            valuation_is_private: false,
            hidden: false,
        }
    }

    pub fn id(&self, target: Target) -> String {
        format!("{target:?}-{}", self.case).to_lowercase()
    }

    /// A word that only one field of one case has.
    fn word(&self, field: impl std::fmt::Debug) -> String {
        format!("zqx{field:?}{}", self.case).replace('"', "").to_lowercase()
    }

    pub fn path(&self, target: Target) -> String {
        let list = match target {
            Target::Evidence => "evidence",
            Target::Game | Target::OtherGame => "games",
            Target::Source => "sources",
        };
        format!("/{list}/{}", self.id(target))
    }

    pub fn form(&self, target: Target) -> String {
        format!("/curate{}", self.path(target))
    }

    pub fn export(&self, format: &str) -> String {
        format!("/export/evidence?format={format}&people=people{}", self.case)
    }

    pub fn games_and_source(&self) -> Value {
        let game = |own, other| {
            let names = json!([{ "spelling": self.word(own) }]);
            json!({ "slug": self.id(own), "names": names, "related": [self.id(other)] })
        };
        json!({
            "games": [game(Target::Game, Target::OtherGame), game(Target::OtherGame, Target::Game)],
            "sources": [{ "slug": self.id(Target::Source), "title": self.word(Target::Source) }],
        })
    }

    pub fn table(&self) -> String {
        let [id, game, source] =
            [Target::Evidence, Target::Game, Target::Source].map(|it| self.id(it));
        let [place, content, donor, valuation] =
            ["place", "content", "donor", "valuation"].map(|it| self.word(it));
        format!(
            "id,game,people,type,source,pages,location,latitude,longitude,rules,content,\
             private: Donor,Valuation\n\
             {id},{game},people{},Object,{source},7,{place},41.2345,70.6789,Played at {place}.,\
             {content},{donor},{valuation}\n",
            self.case
        )
    }

    pub fn check(&mut self, server: &Server) {
        let through = [Target::Evidence, self.mends.game, Target::Source];
        self.hidden |= through.iter().any(|it| self.restricted.contains(it));
        let records = block_on(self.records(server));
        let revisions = records[&Target::Evidence]["revision"].as_u64().unwrap() as usize;
        self.history.resize(revisions, self.mends.clone());
        self.check_records(&records);
        self.check_public(server);
    }

    async fn records(&self, server: &Server) -> BTreeMap<Target, Value> {
        async fn read<T: Record>(store: &Store, id: String) -> Value {
            let found: Option<Revised<T>> = store.get_even_withdrawn(&id, None).await.unwrap();
            json!(found.unwrap())
        }
        let store = Store::open(&server.archive.path("ludarium.db")).await.unwrap().for_curators();
        let records = [
            (Target::Evidence, read::<Evidence>(&store, self.id(Target::Evidence)).await),
            (Target::Game, read::<Game>(&store, self.id(Target::Game)).await),
            (Target::OtherGame, read::<Game>(&store, self.id(Target::OtherGame)).await),
            (Target::Source, read::<Source>(&store, self.id(Target::Source)).await),
        ];
        store.close().await;
        records.into()
    }

    fn check_records(&self, records: &BTreeMap<Target, Value>) {
        let (evidence, Mends { kind, pages, game }) = (&records[&Target::Evidence], &self.mends);
        assert_eq!(&evidence["type"], kind);
        assert_eq!(evidence["games"], json!([self.id(*game)]));
        assert_eq!(
            evidence["sources"],
            json!([{ "source": self.id(Target::Source), "pages": pages }])
        );
        assert_eq!(records[&Target::Game]["related"], json!([self.id(Target::OtherGame)]));
        assert_eq!(evidence["coarsened"].is_object(), self.coarsened);
        assert_eq!(evidence["locations"].as_array().unwrap().len(), 1);
        assert_eq!(evidence["locations"][0]["latitude"], 41.2345);
        assert_eq!(evidence["rules"], format!("Played at {}.", self.word("place")));
        assert_eq!(evidence["private"]["Donor"], self.word("donor"));
        let list = if self.valuation_is_private { "private" } else { "extra" };
        assert_eq!(evidence[list]["Valuation"], self.word("valuation"));
        for target in &self.restricted {
            assert_eq!(records[target]["restricted"], true, "{target:?}");
        }
        for ((target, list), said) in &self.statements {
            let held = records[target][list].as_array().unwrap().iter().map(|it| &it["text"]);
            assert_eq!(json!(held.collect::<Vec<_>>()), json!(said), "{target:?} {list}");
        }
    }

    fn check_public(&self, server: &Server) {
        let record = self.path(Target::Evidence);
        let (page, is_withdrawn) =
            (server.get(&record), self.withdrawn.contains(&Target::Evidence));
        let status =
            [(self.hidden, 404), (is_withdrawn, 410)].into_iter().find(|(holds, _)| *holds);
        assert_eq!(page.status, status.map_or(200, |(_, status)| status));
        for target in [Target::Evidence, self.mends.game].into_iter().filter(|_| page.status == 200)
        {
            for notice in self.statements.get(&(target, "notices")).into_iter().flatten() {
                assert!(page.body.contains(notice), "{target:?}: {notice}");
            }
        }

        let withheld = [
            ("donor", true),
            ("valuation", self.valuation_is_private),
            ("place", self.coarsened),
            ("content", self.hidden),
        ];
        let withheld =
            withheld.into_iter().filter(|(_, holds)| *holds).map(|(it, _)| self.word(it));
        let secrets: Vec<_> =
            withheld.chain(self.restricted.iter().map(|it| self.word(it))).collect();
        let mut paths = vec![self.export("json"), format!("/api/v1{record}/history")];
        paths.extend([Target::Game, Target::OtherGame, Target::Source].map(|it| self.path(it)));
        paths.extend((1..=self.history.len()).map(|it| format!("/api/v1{record}?revision={it}")));
        let shown: String =
            paths.iter().map(|path| server.get(path).body).chain([page.body]).collect();
        for secret in secrets {
            assert!(!shown.contains(&secret), "{secret} is on a public page");
            assert_eq!(server.json(&format!("/evidence?q={secret}"))["total"], 0, "{secret}");
        }
    }
}
