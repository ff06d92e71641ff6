//! What a walk through a shape knows so far, and so what each field may be.

use super::expression::{Bounds, Expression};
use super::graph;
use super::syntax::{Edges, Extent, FieldId, Kind, Shape};
use crate::text::Span;

/// The most that an input may hold. Each character of a string is a value.
pub const MAX_VALUES: usize = 2_000_000;

/// Why a walk cannot go on.
#[derive(Debug, Clone)]
pub(super) struct Stuck {
    pub span: Span,
    pub cause: &'static str,
    /// The latest field on which that depends, if any does.
    pub culprit: Option<FieldId>,
}

/// Both ends are included.
pub(super) type Range = (i128, i128);

#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub shape: &'a Shape,
    known: Vec<i128>,
    /// How much of each sum is used up.
    pub spent: Vec<i128>,
}

impl<'a> Scope<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        Self { shape, known: vec![0; shape.fields.len()], spent: vec![0; shape.sums.len()] }
    }

    /// Records the value of an integer, or the length of a list whose length is not written.
    pub fn set(&mut self, id: FieldId, value: i128) {
        self.known[id] = value;
        for (sum, spent) in self.shape.sums.iter().zip(&mut self.spent) {
            if sum.limit_fields.contains(&id) {
                *spent = 0;
            }
            for term in sum.terms.iter().filter(|term| term.last() == Some(&id)) {
                *spent = spent.saturating_add(
                    term.iter()
                        .fold(1, |product: i128, &id| product.saturating_mul(self.known[id])),
                );
            }
        }
    }

    pub fn value(&self, expression: &Expression) -> Result<i128, Stuck> {
        let stuck = |cause| Stuck {
            span: expression.span.clone(),
            cause,
            culprit: expression.fields().into_iter().max(),
        };
        expression.term.value(&self.known).map_err(stuck)
    }

    /// Whether the size is within [`MAX_VALUES`] is for the caller to see.
    pub fn size(&self, expression: &Expression) -> Result<usize, Stuck> {
        match self.value(expression)? {
            ..0 => Err(stuck_on(&[expression], "this size is negative")),
            size => Ok(size.try_into().unwrap_or(usize::MAX)),
        }
    }

    pub fn bounds(&self, bounds: &Bounds) -> Result<Range, Stuck> {
        let (low, high) = (self.value(&bounds.low)?, self.value(&bounds.high)?);
        if low > high {
            return Err(stuck_on(&[&bounds.low, &bounds.high], "this range is empty"));
        }
        Ok((low, high))
    }

    /// The first value of a repeat's counter, and the number of its turns.
    pub fn turns(&self, turns: &Bounds) -> Result<(i128, usize), Stuck> {
        let (low, high) = (self.value(&turns.low)?, self.value(&turns.high)?);
        Ok((low, (high - low + 1).max(0).try_into().unwrap_or(usize::MAX)))
    }

    /// What each value of a field may be. Characters placed once lie past its end.
    pub fn range(&self, id: FieldId) -> Result<Range, Stuck> {
        match &self.shape.fields[id].kind {
            Kind::Integer(bounds) => self.bounds(bounds),
            Kind::Word(words) => Ok((0, words.len() as i128 - 1)),
            Kind::Text { alphabet, .. } => Ok((0, alphabet.len() as i128 - 1)),
        }
    }

    /// What a single value, or an unwritten length, may be. It leaves room in each sum for `later`
    /// more turns; with `is_fair`, an equal share for each.
    pub fn single_range(&self, id: FieldId, later: i128, is_fair: bool) -> Result<Range, Stuck> {
        let field = &self.shape.fields[id];
        let (mut low, mut high) =
            field.size_bounds().map_or_else(|| self.range(id), |bounds| self.bounds(bounds))?;
        let stuck =
            |span: &Span, cause| Stuck { span: span.clone(), cause, culprit: id.checked_sub(1) };
        if matches!(field.extent, Extent::Unwritten(_)) {
            low = low.max(field.once_count() as i128);
            if low > high {
                return Err(stuck(&field.span, "this is too short"));
            }
        }
        for (sum, &spent) in self.shape.sums.iter().zip(&self.spent) {
            for term in sum.terms.iter().filter(|term| term.contains(&id)) {
                let earlier = term.iter().take_while(|&&factor| factor < id);
                let weight =
                    earlier.fold(1, |product: i128, &id| product.saturating_mul(self.known[id]));
                if weight <= 0 {
                    continue;
                }
                let left = self.value(&sum.limit)?.saturating_sub(spent);
                let share = if is_fair {
                    left / later.saturating_add(1)
                } else {
                    left.saturating_sub(later.saturating_mul(low.max(0)))
                };
                high = high.min(share.div_euclid(weight).max(low).min(left.div_euclid(weight)));
                if low > high {
                    return Err(stuck(&sum.span, "this sum is too small for its terms"));
                }
            }
        }
        Ok((low, high))
    }

    /// `range`, less the values that would leave a graph with an impossible number of edges.
    pub fn narrowed_for_graphs(&self, id: FieldId, range: Range) -> Range {
        let graphs = self.shape.graph_sizes.iter().filter(|(size, _)| *size == id);
        graphs.fold(range, |(low, high), (_, edges)| {
            let possible = match &edges.count {
                Some(count) if edges.vertices.as_field() == Some(id) => {
                    self.value(count).map(|count| graph::vertex_range(count, edges.rules))
                }
                _ => self
                    .value(&edges.vertices)
                    .map(|vertices| graph::edge_range(vertices, edges.rules)),
            };
            possible.map_or((low, high), |(least, most)| {
                (least.clamp(low, high), most.max(least).clamp(low, high))
            })
        })
    }

    /// The numbers of vertices and of edges.
    pub fn graph_size(&self, edges: &Edges) -> Result<(i128, usize), Stuck> {
        let vertices = self.value(&edges.vertices)?;
        let count =
            edges.count.as_ref().map_or(Ok((vertices - 1).max(0)), |count| self.value(count))?;
        let (least, most) = graph::edge_range(vertices, edges.rules);
        if vertices < 0 || !(least..=most).contains(&count) {
            let sizes: Vec<_> = [&edges.vertices].into_iter().chain(&edges.count).collect();
            return Err(Stuck {
                span: edges.span.clone(),
                ..stuck_on(&sizes, "no such graph has these numbers of vertices and edges")
            });
        }
        Ok((vertices, count.try_into().unwrap_or(usize::MAX)))
    }

    /// Refuses a list that cannot have `count` values in `range`.
    pub fn check_room(&self, id: FieldId, count: usize, (low, high): Range) -> Result<(), Stuck> {
        let field = &self.shape.fields[id];
        let cause = match count {
            _ if field.distinct && count as i128 > high - low + 1 => {
                "there are too few values for these to be distinct"
            }
            _ if count < field.once_count() => "there is no room for every character placed once",
            _ => return Ok(()),
        };
        Err(Stuck { span: field.span.clone(), cause, culprit: Some(id) })
    }
}

fn stuck_on(expressions: &[&Expression], cause: &'static str) -> Stuck {
    let span = expressions[0].span.start..expressions[expressions.len() - 1].span.end;
    Stuck {
        span,
        cause,
        culprit: expressions.iter().flat_map(|expression| expression.fields()).max(),
    }
}

/// The value of `range` that is nearest 0.
pub(super) fn simplest((low, high): Range) -> i128 {
    0.clamp(low, high)
}
