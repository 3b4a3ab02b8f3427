//! Curators and their sign-ins.

use super::{Store, StoreError};
use crate::accounts::{CuratorName, SIGN_IN_SECONDS, checksum};

impl Store {
    /// Adds a curator, unless the name is taken.
    pub async fn add_curator(&self, name: &CuratorName, hash: &str) -> Result<bool, StoreError> {
        let add = sqlx::query("INSERT OR IGNORE INTO curators (name, password) VALUES (?, ?)");
        Ok(add.bind(name.as_str()).bind(hash).execute(&self.writers).await?.rows_affected() > 0)
    }

    /// Removes a curator, if there is one of that name, and ends their sign-ins.
    pub async fn remove_curator(&self, name: &CuratorName) -> Result<bool, StoreError> {
        let remove = sqlx::query("DELETE FROM curators WHERE name = ?").bind(name.as_str());
        Ok(remove.execute(&self.writers).await?.rows_affected() > 0)
    }

    /// Changes a curator's password, if there is one of that name, and ends their sign-ins.
    pub async fn set_password(&self, name: &CuratorName, hash: &str) -> Result<bool, StoreError> {
        let mut transaction = self.writers.begin_with("BEGIN IMMEDIATE").await?;
        let set = sqlx::query("UPDATE curators SET password = ? WHERE name = ?").bind(hash);
        let found = set.bind(name.as_str()).execute(&mut *transaction).await?.rows_affected() > 0;
        let end = sqlx::query("DELETE FROM sign_ins WHERE curator = ? COLLATE NOCASE");
        end.bind(name.as_str()).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(found)
    }

    /// Every curator's name, in order.
    pub async fn curators(&self) -> Result<Vec<String>, StoreError> {
        let names = sqlx::query_scalar("SELECT name FROM curators ORDER BY name");
        Ok(names.fetch_all(&self.pool).await?)
    }

    pub async fn password_hash(&self, name: &CuratorName) -> Result<Option<String>, StoreError> {
        let hash = sqlx::query_scalar("SELECT password FROM curators WHERE name = ?");
        Ok(hash.bind(name.as_str()).fetch_optional(&self.pool).await?)
    }

    /// Signs in the curator whose password was checked against this hash, unless it has been
    /// changed in the meantime.
    pub async fn sign_in(&self, hash: &str, secret: &str) -> Result<bool, StoreError> {
        sqlx::query("DELETE FROM sign_ins WHERE ends_at <= unixepoch()")
            .execute(&self.writers)
            .await?;
        let begin = sqlx::query(
            "INSERT INTO sign_ins (digest, curator, ends_at)
             SELECT ?, name, unixepoch() + ? FROM curators WHERE password = ?",
        );
        let begin = begin.bind(checksum(secret)).bind(SIGN_IN_SECONDS).bind(hash);
        Ok(begin.execute(&self.writers).await?.rows_affected() > 0)
    }

    /// The name of the curator whom a secret keeps signed in.
    pub async fn signed_in(&self, secret: &str) -> Result<Option<String>, StoreError> {
        let name = sqlx::query_scalar(
            "SELECT curator FROM sign_ins WHERE digest = ? AND ends_at > unixepoch()",
        );
        Ok(name.bind(checksum(secret)).fetch_optional(&self.pool).await?)
    }

    pub async fn sign_out(&self, secret: &str) -> Result<(), StoreError> {
        let end = sqlx::query("DELETE FROM sign_ins WHERE digest = ?").bind(checksum(secret));
        end.execute(&self.writers).await?;
        Ok(())
    }
}
