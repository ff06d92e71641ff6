//! `one of`, `taken from` and `new`, which use the values that a name has had.
//!
//! Such a value may be declared below its use. So a use takes the kind of value that it can see, and
//! its fields are found when the whole shape has been read.

use super::Parser;
use super::history::{check_room, unlike};
use crate::syntax::{
    ANY, Bounds, Expression, Extent, Field, FieldId, Item, Kind, ListRules, LoopId, Origin, Pool,
    Structure,
};
use puzzlewise_text::{Diagnostic, Span, Token};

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
    is_taken: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn at_member(&self) -> bool {
        matches!(
            [0, 1].map(|ahead| self.peek_ahead(ahead).token.text),
            ["one", "of"] | ["taken", "from"]
        )
    }

    /// Takes `one of a` or `taken from a`, and gives the field for one such value.
    pub(super) fn member(&mut self, field_name: Token<'_>) -> Result<Field, Diagnostic> {
        let is_taken = self.peek().token.text == "taken";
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
        let mut pool = PendingPool { name, home, list, place, kind, decimals, is_taken };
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

    /// Takes `new`, if it follows the field that is called `name` and is made of `items`.
    pub(super) fn ask_for_new(
        &mut self,
        name: Token<'a>,
        items: &[Item],
    ) -> Result<(), Diagnostic> {
        let word = self.peek().token;
        if !self.take("new") {
            return Ok(());
        }
        let is_one_value = |field: &Field| !field.name.is_empty() && !is_list(field);
        let id = match *items {
            _ if self.home.is_none() => return Err(word.error("`new` works only inside a repeat")),
            [Item::Field(id)] if is_one_value(&self.fields[id]) => id,
            _ => {
                let error = word.error("only one named value or string can be `new`");
                return Err(error.help("for a list, write `distinct`"));
            }
        };
        check_room(self.pools.len(), word)?;
        let field = &mut self.fields[id];
        field.new_to = Some(self.pools.len());
        self.pools.push(PendingPool {
            name,
            home: self.home,
            list: None,
            place: id,
            kind: member_kind(field, &name.span()),
            decimals: field.decimals,
            is_taken: false,
        });
        Ok(())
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
        for field in &mut self.fields {
            if let Some(own) = field.pool().filter(|&own| self.pools[own].is_taken) {
                let shares_source = |&other: &usize| {
                    pools[other].fields.iter().any(|id| pools[own].fields.contains(id))
                };
                field.takes_from = (0..pools.len()).filter(shares_source).collect();
            }
        }
        Ok(pools)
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
