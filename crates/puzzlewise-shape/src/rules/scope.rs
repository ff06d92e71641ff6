//! The sizes and ranges that the values so far allow.

use std::sync::Arc;

use super::graphs;
use super::history::History;
use super::listing::{Layout, Listing};
use super::lists::Ranges;
use super::unknown::Unknown;
use super::violation::{Cause, MAX_VALUES, Violation};
use crate::syntax::{
    Bounds, Edges, Expression, Extent, FieldId, Interval, Kind, Known, Query, Repeat, Shape,
    Undefined, interval,
};
use puzzlewise_text::Span;

/// A size that `usize` cannot hold is given as `usize::MAX`. Both are far over
/// [`MAX_VALUES`], so nothing depends on the width of `usize`.
#[derive(Clone)]
pub struct Scope<'a> {
    pub shape: &'a Shape,
    /// The latest value of each integer, and the latest unwritten length of each list.
    pub known: Vec<i128>,
    /// The latest values of each list that is probed. Empty if there is none.
    pub lists: Vec<Option<Arc<Listing>>>,
    pub history: History,
    /// For each field. Empty until a text is read whose shape hides a value.
    pub unknowns: Vec<Option<Unknown>>,
}

impl Known for Scope<'_> {
    fn field(&self, id: FieldId) -> Result<i128, Undefined> {
        if self.unknown(id).is_some() { Err(Undefined::NotKnown) } else { Ok(self.known[id]) }
    }

    fn previous(&self, memory: usize) -> Result<Option<i128>, Undefined> {
        self.history.memories[memory].previous.map(interval::only_value).transpose()
    }

    fn probe(&self, list: FieldId, query: Query, arguments: [i128; 2]) -> Result<i128, Undefined> {
        let listing = self.lists[list].as_ref().ok_or(Undefined::NotKnown)?;
        listing.get(listing.statistic(query, arguments)?)
    }
}

impl<'a> Scope<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let probed = shape.fields.iter().rposition(|field| field.is_probed());
        let lists = vec![None; probed.map_or(0, |last| last + 1)];
        let history = History {
            totals: vec![Default::default(); shape.sums.len()],
            memories: vec![Default::default(); shape.memories.len()],
            pools: vec![Default::default(); shape.pools.len()],
            earlier: vec![Default::default(); shape.pairings.len()],
        };
        Self { shape, known: vec![0; shape.fields.len()], lists, history, unknowns: Vec::new() }
    }

    pub fn set(&mut self, id: FieldId, value: i128) {
        self.known[id] = value;
    }

    /// Sets a value of the input, and passes it on to its sums and memories.
    pub fn record(&mut self, id: FieldId, value: i128) -> Result<(), Violation> {
        self.set(id, value);
        if let Some(unknown) = self.unknowns.get_mut(id) {
            *unknown = None;
        }
        self.pass_on(id)
    }

    pub(super) fn pass_on(&mut self, id: FieldId) -> Result<(), Violation> {
        let field = &self.shape.fields[id];
        for &memory in &field.memories {
            self.history.memories[memory].latest = Some(match self.unknown(id) {
                Some(unknown) => field.code_range(unknown.single),
                None => (field.code(self.known[id]), field.code(self.known[id])),
            });
        }
        self.add_to_sums(id)
    }

    pub fn set_counters(&mut self, counters: [Option<FieldId>; 2], place: [i128; 2]) {
        for (counter, number) in counters.into_iter().zip(place) {
            counter.inspect(|&counter| self.set(counter, number));
        }
    }

    /// Keeps the values of a list or a grid, if something probes them.
    pub fn set_list(&mut self, id: FieldId, layout: Layout, values: &[i128]) {
        let field = &self.shape.fields[id];
        if field.is_probed() {
            self.lists[id] = Some(Arc::new(Listing::new(field, layout, values)));
        }
    }

    pub fn listing(&self, id: FieldId) -> &Listing {
        self.lists[id].as_deref().expect("a list comes before its probes")
    }

    /// Counts `steps` of work at `span`, and fails if the work must end.
    pub fn go_on(&self, steps: usize, span: &Span) -> Result<(), Violation> {
        match self.shape.watch.stops_after(steps) {
            true => Err(Violation::new(span, Cause::TooManyTries)),
            false => Ok(()),
        }
    }

    /// A violation by the field `id` itself.
    pub fn at(&self, id: FieldId, cause: Cause) -> Violation {
        Violation { span: self.shape.fields[id].span.clone(), cause, depends_on: Some(id) }
    }

    pub fn value(&self, expression: &Expression) -> Result<i128, Violation> {
        expression
            .term
            .value(self)
            .map_err(|why| Violation::of(&[expression], Cause::Undefined(why)))
    }

    pub fn size(&self, expression: &Expression) -> Result<usize, Violation> {
        match self.value(expression)? {
            ..0 => Err(Violation::of(&[expression], Cause::NegativeSize)),
            size => Ok(saturated(size)),
        }
    }

    /// The rows and columns of a field. An unwritten length must have been set.
    pub fn dimensions(&self, id: FieldId) -> Result<(usize, usize), Violation> {
        Ok(match &self.shape.fields[id].extent {
            Extent::One => (1, 1),
            Extent::List(length) => (1, self.size(length)?),
            Extent::Unwritten(_) => (1, saturated(self.known[id])),
            Extent::Grid { rows, columns } => (self.size(rows)?, self.size(columns)?),
        })
    }

    /// The places of a field. An unwritten length must have been set.
    pub fn layout(&self, id: FieldId) -> Result<Layout, Violation> {
        let (rows, columns) = self.dimensions(id)?;
        let [row, column] = self.shape.first_places(id).map(|first| match first {
            Some(first) => self.value(first),
            None => Ok(1),
        });
        Ok(Layout { rows, columns, first: [row?, column?] })
    }

    /// The first value of a repeat's counter, and the number of its turns.
    pub fn turns(&self, repeat: &Repeat) -> Result<(i128, usize), Violation> {
        let turns = &repeat.turns;
        if repeat.is_list() {
            return Ok((1, self.size(&turns.high)?));
        }
        let (low, high) = (self.value(&turns.low)?, self.value(&turns.high)?);
        Ok((low, saturated((high - low + 1).max(0))))
    }

    /// The numbers of vertices and of edges.
    pub fn graph_size(&self, edges: &Edges) -> Result<(i128, usize), Violation> {
        let vertices = self.value(&edges.vertices)?;
        let count =
            edges.count.as_ref().map_or(Ok((vertices - 1).max(0)), |count| self.value(count))?;
        let (least, most) = graphs::edge_range(vertices, edges.rules);
        if vertices < 0 || !(least..=most).contains(&count) {
            let sizes: Vec<_> = [&edges.vertices].into_iter().chain(&edges.count).collect();
            let violation = Violation::of(&sizes, Cause::ImpossibleGraph);
            return Err(Violation { span: edges.span.clone(), ..violation });
        }
        Ok((vertices, saturated(count)))
    }

    /// What each value of a field may be. Characters placed once lie past its end.
    pub fn range(&self, id: FieldId) -> Result<Interval, Violation> {
        match &self.shape.fields[id].kind {
            Kind::Integer(bounds) => self.bounds(bounds),
            Kind::Word(words) => Ok((0, words.len() as i128 - 1)),
            Kind::Text { alphabet, .. } => Ok((0, alphabet.len() as i128 - 1)),
        }
    }

    /// What a single value, or an unwritten length, may be.
    pub fn single_range(&self, id: FieldId) -> Result<Interval, Violation> {
        let field = &self.shape.fields[id];
        let Extent::Unwritten(lengths) = &field.extent else { return self.range(id) };
        let (low, high) = self.bounds(lengths)?;
        match low.max(field.once_count() as i128) {
            _ if high < 0 => Err(Violation::before(id, &field.span, Cause::NegativeSize)),
            low if low > high => Err(Violation::before(id, &field.span, Cause::TooShortForOnce)),
            low => Ok((low, high)),
        }
    }

    /// What the value in cell `at` of a list or a grid may be.
    pub fn range_at(
        &mut self,
        id: FieldId,
        layout: Layout,
        at: usize,
    ) -> Result<Interval, Violation> {
        self.go_on(1, &self.shape.fields[id].span)?;
        self.set_counters(self.shape.fields[id].counters, layout.place(at));
        self.range(id)
    }

    /// What the values of a list or a grid may be.
    pub fn ranges(&mut self, id: FieldId, layout: Layout) -> Result<Ranges, Violation> {
        match layout.count() {
            count if !self.shape.fields[id].varies_by_place() => {
                self.list_range(id, count).map(Ranges::Same)
            }
            count @ ..=MAX_VALUES => {
                let ranges = (0..count).map(|at| self.range_at(id, layout, at));
                ranges.collect::<Result<_, _>>().map(Ranges::Each)
            }
            _ => Err(self.at(id, Cause::TooManyValues)),
        }
    }

    /// What each of `count` values may be, if that is the same at every place. An empty list needs
    /// no range.
    pub fn list_range(&self, id: FieldId, count: usize) -> Result<Interval, Violation> {
        let field = &self.shape.fields[id];
        let (low, high) = if count == 0 { (0, 0) } else { self.range(id)? };
        if field.rules().distinct && count as i128 > high - low + 1 {
            return Err(self.at(id, Cause::TooFewForDistinct));
        }
        if count < field.once_count() {
            return Err(self.at(id, Cause::TooShortForOnce));
        }
        Ok((low, high))
    }

    pub fn bounds(&self, bounds: &Bounds) -> Result<Interval, Violation> {
        let (low, high) = (self.value_bounds(&bounds.low)?.0, self.value_bounds(&bounds.high)?.1);
        if low > high {
            return Err(Violation::of(&[&bounds.low, &bounds.high], Cause::EmptyRange));
        }
        Ok((low, high))
    }
}

fn saturated(size: i128) -> usize {
    size.try_into().unwrap_or(usize::MAX)
}
