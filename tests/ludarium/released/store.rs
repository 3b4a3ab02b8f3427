//! `ludarium::store`, as release 0.1.0 made it public.

use std::error::Error;
use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use ludarium::accounts::CuratorName;
use ludarium::catalogue;
use ludarium::catalogue::{Entry, Evidence, Filter, Index, Revised, Selection};
use ludarium::formats::scan::Scan;
use ludarium::store::{
    Change, Changed, Edit, Logged, OpenError, Origin, Saved, Stamp, Store, StoreError,
};
use serde::Serialize;
use utoipa::ToSchema;

// ludarium::store
released! {
    struct Change { origin: Origin, author: String, reason: String };
    impl Change: Clone, Debug, Send, Sync;
    impl Edit: Debug, Send, Sync;
    async fn Edit::get::<Evidence>: (&mut Edit, &str) -> Result<Option<Revised<Evidence>>,
        StoreError>;
    async fn Edit::last_changed::<Evidence>: (&mut Edit, &str) -> Result<Vec<String>, StoreError>;
    async fn Edit::all::<Evidence>: (&mut Edit) -> Result<Vec<Evidence>, StoreError>;
    async fn Edit::save::<Evidence>: (&mut Edit, &Evidence) -> Result<Saved, StoreError>;
    async fn Edit::set_withdrawn::<Evidence>: (&mut Edit, &str, bool) -> Result<Saved, StoreError>;
    async fn Edit::save_built_in::<Evidence>: (&mut Edit, &Evidence) -> Result<Saved, StoreError>;
    async fn Edit::commit: (Edit) -> Result<(), StoreError>;
    async fn Edit::add_file: (&mut Edit, &str, Scan, Vec<u8>) -> Result<(), StoreError>;
    enum Origin { BuiltIn, Import, Curator };
    impl Origin: Copy, Debug, Eq, Send, Sync;
    fn Origin::name: (Origin) -> &str;
    enum Saved { Added, Changed, Unchanged };
    impl Saved: Copy, Debug, Eq, Send, Sync;
    impl OpenError: Error, Send, Sync;
    fn OpenError::new: (&Path, StoreError) -> OpenError;
    enum StoreError { Database { 0: sqlx::Error }, Migration { 0: sqlx::migrate::MigrateError },
        Record { 0: serde_json::Error } };
    impl StoreError: Error, From<serde_json::Error>, From<sqlx::Error>,
        From<sqlx::migrate::MigrateError>, Send, Sync;
    fn StoreError::is_busy: (&StoreError) -> bool;
    fn StoreError::is_full: (&StoreError) -> bool;
    struct Logged { kind: catalogue::Kind, id: String, revision: u32, revised_at: String,
        origin: String, author: String, reason: String, withdrawn: bool };
    impl Logged: Clone, Debug, Send, Serialize, Sync, ToSchema;
    fn Logged::when: (&Logged) -> String;
    struct Changed { kind: Option<catalogue::Kind>, from: Option<String>, until: Option<String>,
        standing_only: bool };
    impl Changed: Clone, Debug, Default, Eq, Send, Sync;
    struct Stamp { number: i64, kind: catalogue::Kind, id: String, changed_at: String };
    impl Stamp: Clone, Debug, Send, Sync;
    impl Store: Clone, Debug, Send, Sync;
    async fn Store::add_curator: (&Store, &CuratorName, &str) -> Result<bool, StoreError>;
    async fn Store::remove_curator: (&Store, &CuratorName) -> Result<bool, StoreError>;
    async fn Store::set_password: (&Store, &CuratorName, &str) -> Result<bool, StoreError>;
    async fn Store::curators: (&Store) -> Result<Vec<String>, StoreError>;
    async fn Store::password_hash: (&Store, &CuratorName) -> Result<Option<String>, StoreError>;
    async fn Store::sign_in: (&Store, &str, &str) -> Result<bool, StoreError>;
    async fn Store::signed_in: (&Store, &str) -> Result<Option<String>, StoreError>;
    async fn Store::sign_out: (&Store, &str) -> Result<(), StoreError>;
    fn Store::for_curators: (&Store) -> Store;
    fn Store::for_public: (&Store) -> Store;
    async fn Store::veiled: (&Store, u32) -> Result<Vec<(catalogue::Kind, String)>, StoreError>;
    async fn Store::edit: (&Store, Change) -> Result<Edit, StoreError>;
    async fn Store::has_built_in::<Evidence>: (&Store, &Evidence) -> Result<bool, StoreError>;
    async fn Store::file_type: (&Store, &str) -> Result<Option<String>, StoreError>;
    async fn Store::file: (&Store, &str) -> Result<Option<Vec<u8>>, StoreError>;
    async fn Store::thumbnail: (&Store, &str) -> Result<Option<Vec<u8>>, StoreError>;
    async fn Store::log: (&Store, catalogue::Kind, &str) -> Result<Vec<Logged>, StoreError>;
    async fn Store::recent_changes: (&Store, u32) -> Result<Vec<Logged>, StoreError>;
    async fn Store::withdrawal: (&Store, catalogue::Kind, &str) -> Result<Option<Logged>,
        StoreError>;
    async fn Store::withdrawn: (&Store) -> Result<Vec<(catalogue::Kind, String)>, StoreError>;
    async fn Store::index: (&Store) -> Result<Arc<Index>, StoreError>;
    async fn Store::get::<Evidence>: (&Store, &str) -> Result<Option<Revised<Evidence>>,
        StoreError>;
    async fn Store::get_at::<Evidence>: (&Store, &str, Option<u32>)
        -> Result<Option<Revised<Evidence>>, StoreError>;
    async fn Store::get_even_withdrawn::<Evidence>: (&Store, &str, Option<u32>)
        -> Result<Option<Revised<Evidence>>, StoreError>;
    async fn Store::get_each::<Evidence>: (&Store, Vec<&str>) -> Result<Vec<Revised<Evidence>>,
        StoreError>;
    async fn Store::fetch::<Evidence>: (&Store, &[&Entry]) -> Result<Vec<Revised<Evidence>>,
        StoreError>;
    async fn Store::linking::<Evidence>: (&Store, catalogue::Kind, &str)
        -> Result<Vec<Revised<Evidence>>, StoreError>;
    async fn Store::select: (&Store, &Index, catalogue::Kind, &Filter) -> Result<Selection,
        StoreError>;
    async fn Store::count_changed: (&Store, &Changed) -> Result<u32, StoreError>;
    async fn Store::stamps: (&Store, &Changed, i64, u32, u32) -> Result<Vec<Stamp>, StoreError>;
    async fn Store::stamp: (&Store, catalogue::Kind, &str) -> Result<Option<Stamp>, StoreError>;
    async fn Store::first_change: (&Store) -> Result<Option<String>, StoreError>;
    async fn Store::now: (&Store) -> Result<String, StoreError>;
    async fn Store::copy_into: (&Store, &str) -> Result<(), StoreError>;
    async fn Store::trim_log: (&Store) -> Result<(), StoreError>;
    async fn Store::ids: (&Store, catalogue::Kind) -> Result<Vec<String>, StoreError>;
    async fn Store::ids_after: (&Store, catalogue::Kind, &str, u32) -> Result<Vec<String>,
        StoreError>;
    async fn Store::names: (&Store, catalogue::Kind) -> Result<Vec<(String, Vec<String>)>,
        StoreError>;
    async fn Store::ids_with_problems: (&Store) -> Result<Vec<String>, StoreError>;
    async fn Store::ids_linking: (&Store, catalogue::Kind, catalogue::Kind, &[String])
        -> Result<Vec<String>, StoreError>;
    async fn Store::open: (&Path) -> Result<Store, OpenError>;
    async fn Store::close: (&Store) -> ();
}
