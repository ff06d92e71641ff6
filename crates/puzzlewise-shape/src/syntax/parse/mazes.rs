//! The walls of a grid, and the paths that it must have.

use super::Parser;
use super::lexer::Class;
use super::values::characters;
use crate::syntax::{Cells, Extent, Field, Kind, Maze, Structure};
use puzzlewise_text::Diagnostic;

impl Parser<'_> {
    /// Takes `walls "#"` and the rule after it, if that is next.
    pub(super) fn ask_for_paths(&mut self, field: &mut Field) -> Result<(), Diagnostic> {
        let word = self.peek().token;
        if ["path", "connected"].contains(&word.text) {
            return Err(word.error("name the walls first, as in `walls \"#\" connected`"));
        }
        if !self.take("walls") {
            return Ok(());
        }
        let (Kind::Text { alphabet, .. }, Extent::Grid { .. }) = (&field.kind, &field.extent)
        else {
            return Err(word.error("only a grid of characters can have walls"));
        };
        let (walls, ordinary) = (self.characters_of(field)?, 0..alphabet.len() as i128);
        let floor = ordinary.clone().find(|character| !walls.contains(character));
        let Some(floor) = floor.filter(|_| walls.iter().all(|wall| ordinary.contains(wall))) else {
            return Err(
                word.error("walls must be some, but not all, of the characters before `once`")
            );
        };
        let path = if self.take("path") {
            let start = self.cells(field, &walls)?;
            self.require("to")?;
            Some([start, self.cells(field, &walls)?])
        } else if self.take("connected") {
            None
        } else {
            return Err(self.peek().expected("`connected` or `path`"));
        };
        field.structure = Structure::Maze(Maze { walls, floor, path }.into());
        Ok(())
    }

    /// `"S"` or `[1][1]`
    fn cells(&mut self, field: &Field, walls: &[i128]) -> Result<Cells, Diagnostic> {
        let first = self.peek();
        if first.class == Class::Quoted {
            let marks = self.characters_of(field)?;
            return match marks.iter().any(|mark| walls.contains(mark)) {
                true => Err(first.token.error("a path cannot start or end in a wall")),
                false => Ok(Cells::With(marks)),
            };
        }
        let mut axis = || {
            self.require("[").map_err(|_| {
                first.expected("a character or a cell, such as `\"S\"` or `[1][1]`")
            })?;
            let place = self.expression()?;
            if place.fields().into_iter().any(|id| field.counters.contains(&Some(id))) {
                return Err(Diagnostic::at(
                    place.span,
                    "the end of a path cannot use a counter of its grid",
                ));
            }
            self.require("]").map(|()| place)
        };
        Ok(Cells::At([axis()?, axis()?]))
    }

    /// Takes quoted characters, and numbers them as `field` does.
    fn characters_of(&mut self, field: &Field) -> Result<Vec<i128>, Diagnostic> {
        let quoted = self.advance();
        let number = |character: char| {
            let missing =
                || quoted.token.error(format!("`{}` never has `{character}`", field.name));
            field.number_of(character).ok_or_else(missing)
        };
        characters(quoted)?.into_iter().map(number).collect()
    }
}
