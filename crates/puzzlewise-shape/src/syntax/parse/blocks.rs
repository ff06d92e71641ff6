//! Statements: repeats, alternatives and graphs.

use super::Parser;
use super::lexer::Class;
use super::values::nonempty_bounds;
use crate::syntax::{
    Bounds, Edges, Expression, Extent, Field, FieldId, GraphRules, Item, Key, Kind, Operator,
    Origin, Repeat, Sizing, Term, Usage, Visibility,
};
use puzzlewise_text::{Diagnostic, Token};

impl<'a> Parser<'a> {
    /// Statements, up to a `}` or the end.
    pub(super) fn items(&mut self) -> Result<Vec<Item>, Diagnostic> {
        let mut items = Vec::new();
        loop {
            while self.take("\n") {}
            if self.at_block_end() {
                return Ok(items);
            }
            let start = self.peek().token.start;
            match self.keyword() {
                "repeat" => items.extend(self.repeat(start)?),
                "either" => items.push(self.either()?),
                "tree" => items.push(self.edges(start, true)?),
                "graph" => items.push(self.edges(start, false)?),
                "sum" => items.push(self.sum_bound(start)?),
                "require" => items.extend(self.requirement(start)?),
                "hidden" => items.extend(self.hidden_line()?),
                "answer" => self.answer_rule(start)?,
                _ => items.extend(self.line()?),
            }
            if !self.at_block_end() && !self.take("\n") {
                return Err(self.peek().expected("a comma or the end of the line"));
            }
        }
    }

    fn at_block_end(&self) -> bool {
        self.peek().class == Class::End || self.peek().token.text == "}"
    }

    fn at_field(&self) -> bool {
        matches!(self.peek_ahead(1).token.text, ":" | "[")
    }

    /// Takes the keyword that starts a statement. A field may have a keyword for its name.
    fn keyword(&mut self) -> &'a str {
        let word = self.peek().token.text;
        let is_keyword =
            ["repeat", "either", "tree", "graph", "sum", "require", "hidden", "answer"]
                .contains(&word);
        if is_keyword && !self.at_field() { self.advance().token.text } else { "" }
    }

    fn block(&mut self) -> Result<Vec<Item>, Diagnostic> {
        let opening = self.peek().token;
        self.require("{")?;
        let items = self.items()?;
        if !self.take("}") {
            return Err(opening.error("this `{` is never closed"));
        }
        Ok(items)
    }

    /// The repeat, after the field for its count if that is not written.
    fn repeat(&mut self, start: usize) -> Result<Vec<Item>, Diagnostic> {
        let mut items = Vec::new();
        let (name, turns) = match self.counter()? {
            Some((name, turns)) => {
                (Some(name), Bounds { low: self.count(turns.low)?, high: self.count(turns.high)? })
            }
            None => {
                let first_lexeme = self.next;
                let mut high = self.expression()?;
                if self.peek().token.text == ".." {
                    let id = self.turn_count(high)?;
                    items.push(Item::Field(id));
                    high = Expression { span: self.fields[id].span.clone(), term: Term::Field(id) };
                } else {
                    self.check_lone(first_lexeme, |low, high| {
                        format!("t: {low}..{high}` and `repeat t")
                    });
                    high = self.count(high)?;
                }
                (None, Bounds { low: Expression::constant(1, &high.span), high })
            }
        };
        let key_names = self.key_names()?;
        let span = self.span_from(start);
        let outer_start = self.repeat_start.replace(self.fields.len());
        let (id, (counter, body)) = self.in_loop(|parser| {
            let kind = Kind::Integer(turns.clone());
            let counter = name.map(|name| Field::new(name.text, name.span(), Extent::One, kind));
            Ok((counter.map(|counter| parser.declare(counter)).transpose()?, parser.block()?))
        })?;
        self.repeat_start = outer_start;
        let distinct = key_names.map(|names| self.key(&names, &body)).transpose()?;
        if body.iter().all(Item::is_rule) {
            return Err(Diagnostic::at(span, "this repeats nothing"));
        }
        if let Some(count) =
            turns.high.as_field().filter(|_| matches!(turns.low.term, Term::Constant(1)))
        {
            self.fields[count].counts_paired_turns |= self.pairings.iter().any(|it| it.owner == id);
        }
        self.outer_repeats.retain(|inner| inner.start < start);
        self.outer_repeats.push(self.span_from(start));
        items.push(Item::Repeat(Repeat { span, turns, counter, distinct, id: Some(id), body }));
        Ok(items)
    }

    /// Takes the rest of the range in `repeat 1..9`.
    fn turn_count(&mut self, low: Expression) -> Result<FieldId, Diagnostic> {
        let mut bounds = nonempty_bounds(self.bounds_from(low)?, 0)?;
        bounds.low.term = Term::apply(Operator::Max, bounds.low.term, Term::Constant(0));
        self.declare(Field {
            origin: Origin::TurnCount,
            visibility: Visibility::Hidden,
            usage: Usage::Value,
            sizing: Sizing::Values,
            ..Field::new("", bounds.span(), Extent::One, Kind::Integer(bounds))
        })
    }

    /// Takes `distinct` and the names after it, if it is next.
    fn key_names(&mut self) -> Result<Option<Vec<Token<'a>>>, Diagnostic> {
        if !self.take("distinct") {
            return Ok(None);
        }
        let mut names = Vec::new();
        while (names.is_empty() && self.peek().class == Class::Name) || self.take(",") {
            names.push(self.name()?);
        }
        Ok(Some(names))
    }

    fn key(&self, names: &[Token<'_>], body: &[Item]) -> Result<Key, Diagnostic> {
        let field = |name: &Token<'_>| {
            let named = body
                .iter()
                .filter_map(Item::as_field)
                .find(|&id| self.fields[id].name == name.text);
            named.ok_or_else(|| name.expected("the name of a field of this repeat"))
        };
        names.iter().map(field).collect::<Result<_, _>>().map(Key)
    }

    fn either(&mut self) -> Result<Item, Diagnostic> {
        let mut forms = vec![self.scoped(Self::block)?];
        loop {
            let after_block = self.next;
            while self.take("\n") {}
            if self.at_field() || !self.take("or") {
                self.next = after_block;
                return Ok(Item::Either(forms));
            }
            forms.push(self.scoped(Self::block)?);
        }
    }

    fn edges(&mut self, start: usize, is_tree: bool) -> Result<Item, Diagnostic> {
        self.is_in_vertex_count = !is_tree;
        let vertices = self.expression()?;
        self.is_in_vertex_count = false;
        let count = if is_tree { None } else { Some(self.expression()?) };
        let count = count.map(|count| self.count(count)).transpose()?;
        self.imply(&vertices)?;
        let rules = GraphRules { connected: is_tree, acyclic: is_tree, ..GraphRules::default() };
        let mut graph = Edges {
            id: 0,
            span: 0..0,
            vertices,
            count,
            rules,
            path: None,
            first: 1,
            body: Vec::new(),
        };
        self.graph_rules(&mut graph)?;
        let sizing = if graph.rules.connected { Sizing::Values } else { Sizing::Vertices };
        graph.vertices.fields().into_iter().for_each(|id| self.fields[id].add_sizing(sizing));
        let span = self.span_from(start);
        let first_field = self.fields.len();
        let (id, body) = self.in_loop(|parser| match parser.take(",") || parser.at_field() {
            true => parser.line(),
            false => Ok(Vec::new()),
        })?;
        self.fields[first_field..].iter().try_for_each(Field::check_shares_line)?;
        if let Some(Item::Repeat(list)) = body.iter().find(|item| !matches!(item, Item::Field(_))) {
            return Err(Diagnostic::at(
                list.span.clone(),
                "an edge cannot have a list of patterns",
            ));
        }
        Ok(Item::Edges(Edges { id, span, body, ..graph }))
    }

    fn graph_rules(&mut self, graph: &mut Edges) -> Result<(), Diagnostic> {
        let (is_tree, rules) = (graph.count.is_none(), &mut graph.rules);
        loop {
            let before = self.next;
            let has_comma = self.take(",");
            let word = self.peek();
            if word.class != Class::Name || self.at_field() {
                self.next = if has_comma { before } else { self.next };
                return Ok(());
            }
            match self.advance().token.text {
                "ordered" => rules.ordered = true,
                "from" => {
                    let number = self.advance();
                    let Class::Number(value @ (0 | 1)) = number.class else {
                        return Err(number.expected("0 or 1"));
                    };
                    graph.first = value;
                }
                _ if is_tree => return Err(word.expected("`from 0`, `ordered` or a field")),
                "connected" => rules.connected = true,
                "directed" => rules.directed = true,
                "acyclic" => rules.acyclic = true,
                "multi" => rules.multi = true,
                "loops" => rules.loops = true,
                "path" if graph.path.is_some() => {
                    return Err(word.token.error("a graph may have only one `path`"));
                }
                "path" => {
                    let start = self.expression()?;
                    self.require("to").map_err(|error| error.help("write `path 1 to n`"))?;
                    graph.path = Some([start, self.expression()?].into());
                }
                _ => {
                    let known = "connected, directed, acyclic, multi, loops, ordered, `path 1 to n` or `from 0`";
                    return Err(word.expected(known));
                }
            }
        }
    }
}
