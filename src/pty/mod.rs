//! The child process and its I/O thread.
