//! Cell widths and cluster boundaries.
