//! The window system: winit's events in, a [`Workspace`](crate::ui::Workspace)'s frames and requests out.
//!
//! Nothing else in the crate names a winit type, and nothing here decides what an event means.

mod application;
mod canvas;
mod clipboard;
mod dbus;
mod gl;
mod keys;
mod mailbox;
mod native;
mod opening;
mod pacer;
mod queue;
mod services;
mod translate;
mod wheel;
mod window;

pub use application::{Options, run};
