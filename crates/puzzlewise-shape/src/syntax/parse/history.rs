//! `prev` and `one of`, which use values of earlier turns.
//!
//! Such a value may be declared below its use. So a use takes the kind of value that it can see, and
//! its fields are found when the whole shape has been read.

use super::Parser;
use super::lexer::Class;
use super::operand::{Meaning, Rounding};
use crate::syntax::{
    ANY, Bounds, Expression, Extent, Field, FieldId, Kind, ListRules, LoopId, Memory, Origin, Pool,
    Sizing, Structure, Term, Usage, Visibility,
};
use puzzlewise_text::{Diagnostic, Span, Token};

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

pub(super) struct PendingPool<'a> {
    name: Token<'a>,
    home: Option<LoopId>,
    /// The list that the name stood for, if one was in scope.
    list: Option<FieldId>,
    /// The first field after the use.
    place: FieldId,
    /// Of the values that the use expects.
    kind: Kind,
    decimals: u32,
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
    fn outwards(&self, home: Option<LoopId>) -> impl Iterator<Item = LoopId> {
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

    /// The number after `decimals` in the nearest declaration of `name` in an open loop, or else 0.
    fn declared_places(&self, name: &str) -> u32 {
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

    pub(super) fn at_one_of(&self) -> bool {
        self.peek().token.text == "one" && self.peek_ahead(1).token.text == "of"
    }

    /// Takes `one of a`, and gives the field for one such value.
    pub(super) fn one_of(&mut self, field_name: Token<'_>) -> Result<Field, Diagnostic> {
        self.next += 2;
        let name = self.name()?;
        check_room(self.pools.len(), name)?;
        let span = self.span_from(field_name.start);
        let visible = self.scope.iter().chain(&self.token_lists).copied();
        let latest = visible.filter(|&id| self.fields[id].name == name.text).max();
        let (home, place) = (self.home, self.fields.len());
        let list = latest.filter(|&id| is_list(&self.fields[id]));
        let (kind, decimals) =
            (Kind::Integer(constant_bounds(ANY, &span)), self.declared_places(name.text));
        let mut pool = PendingPool { name, home, list, place, kind, decimals };
        if let Some(source) = self.sources(&pool).fields.first().map(|&id| &self.fields[id]) {
            (pool.kind, pool.decimals) = (member_kind(source, &span), source.decimals);
        }
        let extent = match pool.kind {
            Kind::Text { .. } => Extent::Unwritten(constant_bounds((1, u32::MAX.into()), &span)),
            _ => Extent::One,
        };
        let field = Field::new(field_name.text, span, extent, pool.kind.clone());
        let structure = Structure::OneOf(self.pools.len(), ListRules::default());
        let decimals = pool.decimals;
        self.pools.push(pool);
        Ok(Field { structure, decimals, ..field })
    }

    /// Those of the nearest loop around the use that has such a field, or a finished repeat with one.
    fn sources(&self, pool: &PendingPool<'_>) -> Pool {
        if let Some(list) = pool.list {
            return Pool { owner: self.fields[list].home, fields: vec![list] };
        }
        let is_source = |&id: &FieldId| {
            let field = &self.fields[id];
            let is_own_member = |own: usize| self.pools[own].name.text == field.name;
            field.name == pool.name.text
                && field.counted_list().is_none()
                && !field.pool().is_some_and(is_own_member)
        };
        let named = Vec::from_iter((0..self.fields.len()).filter(is_source));
        let of_level = |level: Option<LoopId>| {
            let own =
                Vec::from_iter(named.iter().copied().filter(|&id| self.fields[id].home == level));
            if let Some(level) = level.filter(|_| !own.is_empty()) {
                return Some(Pool { owner: self.loops[level].parent, fields: own });
            }
            let inner_loop = |id: FieldId| {
                self.outwards(self.fields[id].home).find(|&inner| self.loops[inner].parent == level)
            };
            let earlier = named.iter().copied().filter(|&id| id < pool.place);
            let latest = earlier.clone().filter_map(inner_loop).max()?;
            let fields = earlier.filter(|&id| inner_loop(id) == Some(latest)).collect();
            Some(Pool { owner: level, fields })
        };
        let mut levels = self.outwards(pool.home).map(Some).chain([None]);
        levels.find_map(of_level).unwrap_or(Pool { owner: None, fields: Vec::new() })
    }

    pub(super) fn resolve_pools(&mut self) -> Result<Vec<Pool>, Diagnostic> {
        let pools = Vec::from_iter(self.pools.iter().map(|pool| self.sources(pool)));
        for (index, (pool, pending)) in pools.iter().zip(&self.pools).enumerate() {
            let name = pending.name;
            if pool.fields.is_empty() {
                let help = "for a character of a string, write `require count(s, c[1]) >= 1`";
                let error = name.expected("the name of an earlier list, or of a field of a repeat");
                let is_string = self.fields.iter().any(|it| it.name == name.text && it.is_text());
                return Err(if is_string { error.help(help) } else { error });
            }
            for &id in &pool.fields {
                let field = &mut self.fields[id];
                let is_alike = match (member_kind(field, &name.span()), &pending.kind) {
                    (Kind::Integer(_), Kind::Integer(_)) => field.decimals == pending.decimals,
                    (Kind::Word(own), Kind::Word(words)) => own == *words,
                    (Kind::Text { alphabet: own, .. }, Kind::Text { alphabet, .. }) => {
                        own == *alphabet
                    }
                    _ => false,
                };
                if !is_alike {
                    return Err(unlike(name).help("put the form that gives its values first"));
                }
                field.pools.push(index);
            }
        }
        Ok(pools)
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

/// Whether it holds several values or strings.
fn is_list(field: &Field) -> bool {
    match field.extent {
        Extent::Grid { .. } => true,
        _ if field.is_text() => field.origin == Origin::PatternToken,
        _ => !field.is_single(),
    }
}

/// The kind of a field that takes the values of `source`. Both number their characters alike.
fn member_kind(source: &Field, span: &Span) -> Kind {
    match &source.kind {
        Kind::Integer(_) => Kind::Integer(constant_bounds(ANY, span)),
        Kind::Word(words) => Kind::Word(words.clone()),
        Kind::Text { alphabet, once } => {
            Kind::Text { alphabet: [&alphabet[..], once].concat(), once: Vec::new() }
        }
    }
}

fn constant_bounds((low, high): (i128, i128), span: &Span) -> Bounds {
    Bounds { low: Expression::constant(low, span), high: Expression::constant(high, span) }
}

fn unlike(name: Token<'_>) -> Diagnostic {
    name.error(format!("every field called `{}` must have the same kind of value here", name.text))
}

fn check_room(used: usize, name: Token<'_>) -> Result<(), Diagnostic> {
    match used {
        ..MAX_NAMES => Ok(()),
        _ => Err(name.error(format!(
            "a shape may look back at {MAX_NAMES} names with `prev`, and use `one of` as often"
        ))),
    }
}
