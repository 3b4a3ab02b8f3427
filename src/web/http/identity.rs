//! The archive's name and keeper, which every page shows, kept at hand.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use crate::catalogue::Identity;
use crate::store::{Store, StoreError};

/// How long a change that another process makes can go unseen.
const KEPT_FOR: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct IdentityCache(RwLock<(Arc<Identity>, Option<Instant>)>);

impl IdentityCache {
    pub(crate) fn get(&self) -> Arc<Identity> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).0.clone()
    }

    pub async fn refresh_if_old(&self, store: &Store) -> Result<(), StoreError> {
        let read_at = self.0.read().unwrap_or_else(PoisonError::into_inner).1;
        if read_at.is_some_and(|at| at.elapsed() < KEPT_FOR) {
            return Ok(());
        }
        self.refresh(store).await
    }

    pub async fn refresh(&self, store: &Store) -> Result<(), StoreError> {
        let started = Some(Instant::now());
        let identity = Arc::new(store.identity().await?);
        let mut held = self.0.write().unwrap_or_else(PoisonError::into_inner);
        // A read that began before a curator's change must not undo it.
        if held.1 <= started {
            *held = (identity, started);
        }
        Ok(())
    }
}
