//! Finding records: search, facets and filters.
