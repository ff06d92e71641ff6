//! A shape as the variables of a program that reads it one token after another.

use crate::rules::Domains;
use crate::rules::Scope;
use crate::syntax::{Extent, Field, Interval, Item, Kind, Operator, Origin, Repeat, Shape, Term};

/// A field or a repeat that is inside no other.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    /// The name of a field, or those of the fields that a repeat holds.
    pub names: Vec<String>,
    /// The length along each axis, as arithmetic on earlier variables. A string has no axis.
    pub lengths: Vec<String>,
    /// How far a value may be from 0, or `None` if the values are strings.
    pub magnitude: Option<u128>,
    pub is_count: bool,
}

impl Shape {
    /// `None` unless every item is a named field or a repeat of single integers.
    pub fn variables(&self) -> Option<Vec<Variable>> {
        let mut domains = Domains::new(&Scope::new(self));
        for (id, field) in self.fields.iter().enumerate() {
            domains.fields[id] = match &field.extent {
                Extent::Unwritten(lengths) => domains.range(lengths),
                _ => domains.values(field),
            };
            domains.free_list(self, id, domains.dimensions(field, None).unwrap_or_default());
        }
        let ranges = domains.fields;
        let variable = |item: &Item| match item {
            Item::Field(id) => self.field_variable(&self.fields[*id], ranges[*id]),
            Item::Repeat(repeat) => self.repeat_variable(repeat, &ranges),
            _ => None,
        };
        self.body.iter().filter(|item| !item.is_rule()).map(variable).collect()
    }

    fn field_variable(&self, field: &Field, (low, high): Interval) -> Option<Variable> {
        if field.name.is_empty()
            || field.origin == Origin::PatternCount
            || field.is_hidden()
            || field.may_hold_spaces()
            || field.decimals > 0
            || field.is_binary_tree()
        {
            return None;
        }
        let is_text = matches!(field.kind, Kind::Text { .. });
        let axes = match &field.extent {
            Extent::One => vec![],
            Extent::List(_) | Extent::Unwritten(_) if is_text => vec![],
            Extent::Unwritten(_) => return None,
            Extent::List(length) => vec![length],
            Extent::Grid { rows, .. } if is_text => vec![rows],
            Extent::Grid { rows, columns } => vec![rows, columns],
        };
        let magnitude = match &field.kind {
            Kind::Integer(_) => Some(low.unsigned_abs().max(high.unsigned_abs())),
            // Words such as the square `44` are integers too.
            Kind::Word(words) => words.iter().try_fold(0, |most, word| {
                let value = word.parse::<i128>().ok().filter(|value| value.to_string() == *word)?;
                Some(value.unsigned_abs().max(most))
            }),
            Kind::Text { .. } => None,
        };
        let lengths = axes.iter().map(|axis| self.arithmetic(&axis.term)).collect::<Option<_>>()?;
        let names = vec![field.name.clone()];
        Some(Variable { names, lengths, magnitude, is_count: field.is_count() })
    }

    fn repeat_variable(&self, repeat: &Repeat, ranges: &[Interval]) -> Option<Variable> {
        if !matches!(repeat.turns.low.term, Term::Constant(1)) {
            return None;
        }
        let (mut names, mut magnitude) = (Vec::new(), 0);
        for item in repeat.body.iter().filter(|item| !item.is_rule()) {
            let Item::Field(id) = *item else { return None };
            let inner = self.field_variable(&self.fields[id], ranges[id])?;
            magnitude = inner.magnitude.filter(|_| inner.lengths.is_empty())?.max(magnitude);
            names.extend(inner.names);
        }
        let mut lengths = vec![self.arithmetic(&repeat.turns.high.term)?];
        lengths.extend((names.len() > 1).then(|| names.len().to_string()));
        Some(Variable { names, lengths, magnitude: Some(magnitude), is_count: false })
    }

    /// Only with the operators that programming languages write alike.
    fn arithmetic(&self, term: &Term) -> Option<String> {
        let operand = |term: &Term| match term {
            Term::Apply(..) => Some(format!("({})", self.arithmetic(term)?)),
            _ => self.arithmetic(term),
        };
        match term {
            Term::Constant(value) => Some(value.to_string()),
            Term::Field(id) => {
                let field = &self.fields[*id];
                matches!(field.extent, Extent::One).then(|| field.name.clone())
            }
            Term::Apply(operator, operands) => {
                let sign = match operator {
                    Operator::Add => '+',
                    Operator::Subtract => '-',
                    Operator::Multiply => '*',
                    _ => return None,
                };
                Some(format!("{} {sign} {}", operand(&operands[0])?, operand(&operands[1])?))
            }
            _ => None,
        }
    }
}
