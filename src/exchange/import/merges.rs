//! Carrying out the merges of sources that a file records.

use super::Merge;
use crate::catalogue::Source;
use crate::exchange::merging::{Keepers, retire, share_restriction};
use crate::store::StoreError;

impl Merge<'_> {
    /// Retires each source that another lists as merged. If any of them is restricted, all become so.
    pub(super) async fn settle_merges(&mut self) -> Result<Keepers, StoreError> {
        let sources = self.edit.all::<Source>().await?;
        let keepers = Keepers::of(&sources);
        for source in &sources {
            let Some(kept) = keepers.get(&source.slug) else { continue };
            let Some(mut kept) = self.edit.standing::<Source>(kept).await? else { continue };
            if self.edit.standing::<Source>(&source.slug).await?.is_some() {
                retire(&mut self.edit, &source.slug, &keepers).await?;
                let remark = format!("The source {} is merged into {}.", source.slug, kept.slug);
                if let Some(file) = self.outcome.report.files.last_mut() {
                    file.remarks.push(remark);
                }
            }
            if source.restricted != kept.restricted {
                kept.record.restricted = true;
                self.edit.save(&kept.record).await?;
                share_restriction(&mut self.edit, &kept.slug).await?;
            }
        }
        Ok(keepers)
    }
}
