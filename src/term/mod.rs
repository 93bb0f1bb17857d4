//! What sequences mean.
