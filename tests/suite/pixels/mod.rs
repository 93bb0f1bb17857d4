//! What the renderer really draws, on OpenGL 3.3 and OpenGL ES 3.0, always with one draw call.

mod atlas;
mod blending;
mod cells;
mod damage;
mod distance_fields;
mod gallery;
mod images;
mod interface;
mod rig;
mod text;
