//! Moving an archive with its history.
