//! Integers that are written into the code.

use puzzlewise_text::{Span, Token};

use super::{Function, Outline, Type};

/// Only the first few literals of a file are likely to be its input or its sizes.
const MAX_LITERALS: usize = 6;

/// An integer that is written into the code, as in `n = 5`, `#define ROWS 3` or `ROWS = len(grid)`.
#[derive(Debug, Clone)]
pub struct Literal {
    pub name: String,
    pub kind: Type,
    /// Whether the driver sets it.
    pub is_in_driver: bool,
    /// Whether every function can see it.
    pub is_global: bool,
    pub is_used_by_function: bool,
    /// Whether it is a length, or the driver passes it to a function.
    pub is_of_example: bool,
    pub(super) span: Span,
}

impl<'a> Outline<'a> {
    /// The first few outside every function but `main`, in order.
    pub fn literals(&self) -> Vec<Literal> {
        let (code, is_integer) = (&self.code, |text: &str| text.parse::<u64>().is_ok());
        let literal = |name: &str, span| Literal {
            name: name.into(),
            kind: Type::INT,
            is_in_driver: false,
            is_global: true,
            is_used_by_function: self
                .functions
                .iter()
                .any(|function| self.uses_global(function, name)),
            is_of_example: self.is_passed_by_driver(name),
            span,
        };
        let macros = self.macros().filter(|(_, value)| is_integer(value.text));
        let assigned = self.assignments().into_iter().filter_map(|(name, value)| {
            let text = code.source_of(value.clone());
            let is_length = self.is_measure(value.clone())
                && !self.is_in_main(name)
                && !text.contains(['+', '-', '*']);
            let start = code.all.get(value.start)?.start;
            ((is_integer(text) || is_length) && code.text(name + 1) != "[").then(|| {
                let plain = literal(code.text(name), start..start + text.len());
                Literal {
                    kind: self.declared_integer(name),
                    is_in_driver: self.is_in_driver(name),
                    is_global: !self.is_in_main(name),
                    is_of_example: plain.is_of_example || is_length,
                    ..plain
                }
            })
        });
        let all = macros.map(|(name, value)| literal(name, value.span())).chain(assigned);
        all.take(if self.syntax().can_vary_literals() { MAX_LITERALS } else { 0 }).collect()
    }

    /// Whether it works on values of its own. A file that only prints a constant does not.
    pub fn has_own_example(&self) -> bool {
        !self.reads_input() && (!self.functions.is_empty() || !self.assignments().is_empty())
    }

    /// A list of the file's example that `function` reads, though it is not passed to it.
    pub fn global_example(&self, function: &Function) -> Option<&'a str> {
        let names = self.assignments().into_iter().filter(|(name, value)| {
            matches!(self.code.before(value.end, 1), "]" | "}") && !self.is_in_main(*name)
        });
        let mut names = names.map(|(name, _)| self.code.text(name));
        names.find(|name| self.uses_global(function, name) && self.is_passed_by_driver(name))
    }

    /// Those that stand for one token.
    pub(super) fn macros(&self) -> impl Iterator<Item = (&'a str, Token<'a>)> {
        self.code.directives.iter().filter_map(|directive| match directive[..] {
            [_, define, name, value] if define.text == "define" => Some((name.text, value)),
            _ => None,
        })
    }

    fn uses_global(&self, function: &Function, name: &str) -> bool {
        let mut places = self.code.places(name, function.tokens.clone());
        places.next().is_some()
            && function.parameters.iter().all(|parameter| parameter.name != name)
    }

    /// The type of the variable that is declared at `name`.
    fn declared_integer(&self, name: usize) -> Type {
        let plain = self.syntax().plain_integer();
        if !self.syntax().is_compiled() {
            return plain;
        }
        let start = (0..name)
            .rfind(|&index| matches!(self.code.text(index), ";" | "{" | "}"))
            .map_or(0, |end| end + 1);
        let mut prefixes = (start..name)
            .rev()
            .map(|end| Type::parse(&self.code.words(start..end + 1), &self.code));
        prefixes.find(|kind| matches!(kind, Type::Integer { .. })).unwrap_or(plain)
    }
}
