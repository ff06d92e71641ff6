//! `prev` and `earlier`, which use values of earlier turns.
//!
//! A name in `prev` may be declared below its use. So a use takes the kind of value that it can see,
//! and its fields are found when the whole shape has been read.

use super::Parser;
use super::lexer::Class;
use super::operand::{Meaning, Rounding};
use crate::syntax::{FieldId, LoopId, Memory, Sizing, Term, Usage, Visibility};
use puzzlewise_text::{Diagnostic, Token};

/// Of each kind. Every turn goes through them all.
const MAX_NAMES: usize = 32;

/// A repeat or a graph.
pub(super) struct Loop {
    pub parent: Option<LoopId>,
    pub first_lexeme: usize,
}

/// The uses of `prev` for one name in one loop.
pub(super) struct PendingMemory<'a> {
    name: Token<'a>,
    home: LoopId,
    /// Its decimal places, or `None` for a word.
    places: Option<u32>,
    /// Whether a size uses it, and whether that is the size of something written.
    pub is_size: bool,
    pub is_implied: bool,
}

impl<'a> Parser<'a> {
    /// Runs `inner` for the turns of a new loop, in a block of its own.
    pub(super) fn in_loop<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<(LoopId, T), Diagnostic> {
        let id = self.loops.len();
        self.loops.push(Loop { parent: self.home.replace(id), first_lexeme: self.next });
        let result = self.scoped(inner)?;
        self.home = self.loops[id].parent;
        Ok((id, result))
    }

    /// `home`, and then the loops around it.
    pub(super) fn outwards(&self, home: Option<LoopId>) -> impl Iterator<Item = LoopId> {
        std::iter::successors(home, |&id| self.loops[id].parent)
    }

    /// The inside of `prev(t, 0)`.
    pub(super) fn previous(&mut self) -> Result<(Term, Meaning<'a>), Diagnostic> {
        let name = self.name()?;
        let home = self.home.ok_or_else(|| name.error("`prev` works only inside a repeat"))?;
        let help = "give its value for the first turn, as in `prev(t, 0)`";
        self.require(",").map_err(|error| error.help(help))?;
        self.count_operator()?;
        let first = self.nested(Self::sum)?;
        let is_word = |id: &FieldId| matches!(self.value_meaning(*id), Meaning::Symbol(_));
        let (first, meaning) = match self.look_up(name).ok().filter(is_word) {
            Some(id) => (self.as_value_of(id, first)?, Meaning::Symbol(id)),
            None => {
                let places = self.declared_places(name.text);
                if first.places()? > places {
                    return Err(
                        first.error(format!("this has more decimal places than `{}`", name.text))
                    );
                }
                (first.scaled(places, Rounding::Down)?, Meaning::Number { places })
            }
        };
        let places = if let Meaning::Number { places } = meaning { Some(places) } else { None };
        let is_same = |other: &PendingMemory<'_>| {
            (other.name.text, other.home, other.places) == (name.text, home, places)
        };
        let memory = self.memories.iter().position(is_same).unwrap_or(self.memories.len());
        if memory == self.memories.len() {
            check_room(memory, name)?;
            self.memories.push(PendingMemory {
                name,
                home,
                places,
                is_size: false,
                is_implied: false,
            });
        }
        Ok((Term::Previous(memory, first.into()), meaning))
    }

    /// The inside of `earlier(x)`.
    pub(super) fn earlier(&mut self, word: Token<'_>) -> Result<(Term, Meaning<'a>), Diagnostic> {
        if !self.is_in_condition || self.home.is_none() {
            return Err(word.error("`earlier` works only in a `require` inside a repeat"));
        }
        check_room(self.pairings.len(), word)?;
        self.count_operator()?;
        let inner = self.nested(Self::sum)?;
        let is_counter = |&id: &FieldId| self.fields[id].counted_list().is_some();
        if inner.term.uses_earlier() || inner.term.fields().iter().any(is_counter) {
            return Err(inner.error("`earlier` cannot hold a list's counter, or another `earlier`"));
        }
        self.earlier_terms.push(inner.term);
        Ok((Term::Earlier(self.earlier_terms.len() - 1), inner.meaning))
    }

    /// The number after `decimals` in the nearest declaration of `name` in an open loop, or else 0.
    pub(super) fn declared_places(&self, name: &str) -> u32 {
        let text = |at: usize| self.lexemes.get(at).map_or("", |lexeme| lexeme.token.text);
        let declaration = self.outwards(self.home).find_map(|id| {
            let mut depth = 0;
            let mut body = (self.loops[id].first_lexeme..self.lexemes.len()).take_while(|&at| {
                depth += i32::from(text(at) == "{") - i32::from(text(at) == "}");
                depth > 0 || !matches!(text(at), "}" | "\n")
            });
            body.find(|&at| text(at) == name && text(at + 1) == ":")
        });
        let values = declaration.map_or(0..0, |at| at + 2..self.lexemes.len());
        let mut values = values.take_while(|&at| !matches!(text(at), "\n" | "}" | ":"));
        let count = values.find(|&at| text(at) == "decimals").map(|at| self.lexemes[at + 1].class);
        if let Some(Class::Number(places @ ..=30)) = count { places as u32 } else { 0 }
    }

    pub(super) fn resolve_memories(&mut self) -> Result<Vec<Memory>, Diagnostic> {
        let mut memories = Vec::new();
        for (index, pending) in self.memories.iter().enumerate() {
            let name = pending.name;
            let of_loop = |owner: LoopId| {
                let is_meant = |&id: &FieldId| {
                    let field = &self.fields[id];
                    field.name == name.text
                        && field.home == Some(owner)
                        && field.counted_list().is_none()
                };
                let fields = Vec::from_iter((0..self.fields.len()).filter(is_meant));
                (!fields.is_empty()).then_some(Memory { owner, fields })
            };
            let memory = (self.outwards(Some(pending.home)).find_map(of_loop))
                .ok_or_else(|| name.expected("the name of a field of this repeat"))?;
            for &id in &memory.fields {
                if !self.fields[id].is_single() {
                    let help =
                        "keep what you need of it in a hidden integer, as in `hidden m: max(a)`";
                    return Err(name
                        .error(format!("`{}` is not a single value", name.text))
                        .help(help));
                }
                match (self.value_meaning(id), pending.places) {
                    (Meaning::Number { places }, Some(expected)) if places == expected => {}
                    (Meaning::Symbol(_), None) => {}
                    _ => return Err(unlike(name).help("use `prev` of a word below that word")),
                }
                let field = &mut self.fields[id];
                field.memories.push(index);
                field.add_usage(Usage::Value);
                field.add_sizing(if pending.is_size { Sizing::Values } else { Sizing::None });
                if pending.is_implied && field.is_hidden() {
                    field.visibility = Visibility::Implied;
                }
            }
            memories.push(memory);
        }
        Ok(memories)
    }
}

pub(super) fn unlike(name: Token<'_>) -> Diagnostic {
    name.error(format!("every field called `{}` must have the same kind of value here", name.text))
}

pub(super) fn check_room(used: usize, name: Token<'_>) -> Result<(), Diagnostic> {
    match used {
        ..MAX_NAMES => Ok(()),
        _ => Err(name.error(format!(
            "a shape may have {MAX_NAMES} names in `prev`, as many conditions with `earlier`, and as many \
             uses of `one of`, `taken from` and `new` together"
        ))),
    }
}
