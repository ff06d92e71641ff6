//! Scenes, and their two renderings: text for a terminal, and SVG. This module knows no puzzle.

mod excerpt;
mod scene;
mod svg;
mod terminal;

pub use excerpt::{Excerpt, listed};
pub use scene::{
    Axis, Board, Cut, CutBoard, Face, Ground, Item, Key, Mark, NumberLine, Picture, Role, Row,
    Scene, Spot, Trail, short_number,
};
pub use terminal::Page;
