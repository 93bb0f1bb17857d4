//! Cells, rows, screen and history.
