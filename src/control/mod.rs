//! Driving a terminal from scripts.
