use std::io::IsTerminal;
use std::path::Path;

use super::Failure;
use super::output::print;
use crate::accounts::{CuratorName, hash_password};
use crate::collection::open_archive;
use crate::store::Store;

#[derive(Debug, clap::Subcommand)]
pub enum CuratorCommand {
    /// Make a curator. The password is asked for, or read from standard input
    Add {
        /// The name that they sign in with
        name: CuratorName,
    },
    /// Remove a curator and end their sign-ins. Their changes stay, under their name
    Remove {
        /// The name that they sign in with
        name: CuratorName,
    },
    /// Change a curator's password and end their sign-ins
    Passwd {
        /// The name that they sign in with
        name: CuratorName,
    },
    /// Print every curator's name
    List,
}

impl CuratorCommand {
    pub async fn run(self, database: &Path) -> Result<(), Failure> {
        let store = open_archive(database).await?;
        let done = self.apply(&store).await;
        store.close().await;
        done
    }

    async fn apply(self, store: &Store) -> Result<(), Failure> {
        match self {
            Self::Add { name } => {
                if store.password_hash(&name).await?.is_some()
                    || !store.add_curator(&name, &new_password()?).await?
                {
                    let remedy = "`ludarium curator passwd` changes a password";
                    return Err(format!("{} is a curator already; {remedy}", name.as_str()).into());
                }
                print(format_args!("{} can now sign in at /curate.", name.as_str()))
            }
            Self::Remove { name } => {
                if !store.remove_curator(&name).await? {
                    return Err(unknown(&name));
                }
                print(format_args!("{} is no longer a curator.", name.as_str()))
            }
            Self::Passwd { name } => {
                if store.password_hash(&name).await?.is_none()
                    || !store.set_password(&name, &new_password()?).await?
                {
                    return Err(unknown(&name));
                }
                print(format_args!("{} has a new password, and is signed out.", name.as_str()))
            }
            Self::List => store.curators().await?.iter().try_for_each(print),
        }
    }
}

fn unknown(name: &CuratorName) -> Failure {
    format!("no curator is called {}; `ludarium curator list` names them", name.as_str()).into()
}

/// The hash of a password typed twice at a terminal, or else of the first line of standard input.
fn new_password() -> Result<String, Failure> {
    if !std::io::stdin().is_terminal() {
        let line = std::io::stdin().lines().next().transpose()?;
        return Ok(hash_password(&line.ok_or("give the password on standard input")?)?);
    }
    let password = rpassword::prompt_password("Password: ")?;
    let hash = hash_password(&password)?;
    if rpassword::prompt_password("The same again: ")? != password {
        return Err("the two passwords differ, so nothing was changed".into());
    }
    Ok(hash)
}
