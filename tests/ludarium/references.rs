//! Typed references: parsing, confirming and merging them.
