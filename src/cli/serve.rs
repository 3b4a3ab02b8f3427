use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::Path;

use super::Failure;
use super::output::print;
use crate::collection::open_archive;
use crate::store::{MatchStore, OpenError, Store, StoreError};
use crate::web::{self, Site};

const DEFAULT_ADDRESS: &str = "127.0.0.1:8080";

#[derive(Debug, Default, clap::Args)]
pub struct Serve {
    /// The address and port to listen on [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<String>,
    /// The site's public address, where a proxy serves it
    #[arg(long, value_name = "URL")]
    base_url: Option<Site>,
    /// The address that OAI-PMH gives harvesters to write to
    #[arg(long, value_name = "EMAIL", value_parser = email)]
    admin_email: Option<String>,
    /// Switch off matches between devices. Play on one device is not affected
    #[arg(long)]
    no_matches: bool,
}

impl Serve {
    pub async fn run(self, database: &Path) -> Result<(), Failure> {
        let listener = listen(self.bind.as_deref().unwrap_or(DEFAULT_ADDRESS))?;
        let address = listener.local_addr()?;
        let store = open_archive(database).await?;
        check(&store, database).await.map_err(|cause| OpenError::new(database, cause))?;
        let stop = web::stop_signal()?;
        let matches = if self.no_matches { None } else { open_matches(database).await };
        let stores = (store.clone(), matches.clone());
        let server =
            web::serve_with_matches(listener, stores, self.base_url, self.admin_email, stop)?;
        print(format_args!("Ludarium is at http://{address}/ (Ctrl-C stops it)"))?;
        server.await?;
        store.close().await;
        if let Some(matches) = matches {
            matches.close().await;
        }
        Ok(())
    }
}

/// Finds now what would otherwise fail at some later request.
async fn check(store: &Store, database: &Path) -> Result<(), StoreError> {
    store.check_sound().await?;
    if store.is_read_only().await? {
        tracing::warn!("{} is read-only, so nobody can sign in or change it", database.display());
    }
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&database.metadata()?) & 0o004 != 0 {
        tracing::warn!(
            "every user of this machine can read {0}, with its password hashes and restricted \
             records. Stop the server, and run: chmod 600 {0}",
            database.display()
        );
    }
    Ok(())
}

/// The archive is worth serving without them.
async fn open_matches(database: &Path) -> Option<MatchStore> {
    let path = MatchStore::beside(database);
    let warn = |cause: &StoreError| {
        tracing::warn!("matches are off, because {} cannot be used: {cause}", path.display());
    };
    MatchStore::open(&path).await.inspect_err(warn).ok()
}

fn email(text: &str) -> Result<String, &'static str> {
    let sound =
        text.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'));
    let sound = sound && !text.contains(char::is_whitespace);
    sound.then(|| text.to_owned()).ok_or("give an address such as archive@example.org")
}

fn listen(address: &str) -> Result<TcpListener, String> {
    TcpListener::bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => format!(
            "{address} is in use. Stop the program that has it, or choose another port: \
             ludarium serve --bind 127.0.0.1:8081"
        ),
        _ => format!(
            "cannot listen on {address}: {error}. Give --bind an address of this machine \
             and a port, such as {DEFAULT_ADDRESS}."
        ),
    })
}
