//! What the renderer really draws, on OpenGL 3.3 and OpenGL ES 3.0, always with one draw call.

mod gallery;
mod rig;
