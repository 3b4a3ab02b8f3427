//! Citing on a page: the block, and the metadata in its head.

mod block;
mod cited;
mod linked_data;
mod metadata;

pub use block::Cite;
pub use cited::Cited;
