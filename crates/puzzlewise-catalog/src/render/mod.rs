//! Scenes, and their two renderings: text for a terminal, and SVG. This module knows no puzzle.

mod scene;
mod svg;
mod terminal;

pub use puzzlewise_text::{Excerpt, listed};
pub use scene::{
    Axis, Bitmap, Board, Chessman, Cut, CutBoard, Emphasis, Face, Ground, Item, Key, Mark,
    NumberLine, Picture, Piece, Profile, Row, Scene, Spot, Trail, WALL_COLOUR, cells, short_number,
    spot,
};
pub use svg::Figure;
pub use terminal::{Block, Page, lines_of};
