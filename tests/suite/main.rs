//! Tests of the whole program, in one binary so that they link once.

mod engine;
mod fonts;
mod images;
mod pixels;
mod scripting;
mod settings;
mod support;
mod window;
mod workspace;
