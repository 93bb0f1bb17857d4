//! Images on the screen: three protocols, one store.

mod piece;

pub use piece::{Area, IMAGE_PLACEHOLDER, ImageLayer, ImagePiece};
