//! Taking the readings of a text through the items of a shape.

use super::alternatives::{first_words, is_open_list, read_open_list, unknown_form};
use super::beam::Beam;
use super::hidden::pass_hidden;
use super::reading::{Piece, Reading};
use crate::lookahead::{Pending, Turns};
use crate::rules::{Checker, MAX_VALUES, Violation};
use crate::syntax::{Edges, FieldId, Item, Repeat, Shape};
use puzzlewise_text::Diagnostic;

/// A repeat whose count is not written is given up after so many turns in a row that take no text.
const MAX_IDLE_TURNS: usize = 3;

/// Each method takes `readings`, best first, through its item.
///
/// Without `CHECKS`, fields are only located. It is a constant so that a program that only locates,
/// as the page's first view does, leaves out the code for the rules.
pub struct Reader<'a, const CHECKS: bool> {
    pub shape: &'a Shape,
    pub beam: Beam<'a>,
}

impl<'a, const CHECKS: bool> Reader<'a, CHECKS> {
    /// The best reading that gets from `start` to the end of the input.
    pub fn run(&mut self, start: Reading<'a>) -> Option<Reading<'a>> {
        let mut readings = vec![start];
        self.block(&self.shape.body, &mut readings);
        self.beam.advance(&mut readings, Reading::end_input);
        readings.into_iter().next()
    }

    fn block(&mut self, items: &'a [Item], readings: &mut Vec<Reading<'a>>) {
        for (index, item) in items.iter().enumerate() {
            let rest = &items[index + 1..];
            readings.iter_mut().for_each(|reading| reading.pending.push(Pending::Items(rest)));
            match item {
                _ if CHECKS && self.shape.hides(item) => {
                    for reading in std::mem::take(readings) {
                        readings.extend(pass_hidden(&mut self.beam, reading, item));
                    }
                }
                Item::Repeat(repeat) => match self.shape.unwritten_count(repeat) {
                    Some(count) if CHECKS => self.open_repeat(repeat, count, readings),
                    _ => self.repeat(repeat, readings),
                },
                Item::Field(id) if !CHECKS => {
                    self.beam.advance(readings, |reading| reading.locate(*id))
                }
                Item::Rule(_) if !CHECKS => {}
                _ if !CHECKS => self.beam.advance(readings, |_| {
                    Err(Diagnostic::new("only the fields of lines and repeats can be located"))
                }),
                Item::Field(id) if is_open_list(self.shape, *id, rest) => {
                    for reading in std::mem::take(readings) {
                        readings.extend(read_open_list(&mut self.beam, reading, *id, rest));
                    }
                }
                Item::Field(id) => self.beam.advance(readings, |reading| reading.field(*id, None)),
                Item::Rule(rule) => self.beam.advance(readings, |reading| reading.rule(*rule)),
                Item::Either(forms) => {
                    for reading in std::mem::take(readings) {
                        readings.extend(self.either(forms, &reading));
                    }
                }
                Item::Edges(graph) => self.graph(graph, readings),
            }
            if CHECKS {
                self.beam.prune(readings);
            }
            if readings.is_empty() {
                return;
            }
            readings.iter_mut().for_each(|reading| _ = reading.pending.pop());
        }
    }

    /// The form that reads the most values is best.
    fn either(&mut self, forms: &'a [Vec<Item>], start: &Reading<'a>) -> Vec<Reading<'a>> {
        let word = start.cursor.clone().word().map_or("", |word| word.text);
        let may_match = |form: &[Item]| {
            first_words(self.shape, form)
                .is_none_or(|words| words.iter().any(|known| known == word))
        };
        let tried = Vec::from_iter((0..forms.len()).filter(|&form| may_match(&forms[form])));
        if tried.is_empty() {
            let error = unknown_form(self.shape, forms, start);
            self.beam.note(error);
        }
        let mut all = Vec::new();
        for form in tried {
            let mut readings = vec![start.clone()];
            self.beam.advance(&mut readings, |reading| {
                reading.log.push(Piece::Form(form));
                Ok(())
            });
            self.block(&forms[form], &mut readings);
            all.append(&mut readings);
        }
        all.sort_by_key(|reading| std::cmp::Reverse(reading.checker.values));
        all
    }

    fn repeat(&mut self, repeat: &'a Repeat, readings: &mut Vec<Reading<'a>>) {
        self.beam.advance(readings, |reading| {
            let turns = reading.check(|checker| checker.scope.turns(repeat))?;
            reading.checker.start_repeat(repeat);
            reading.start_turns(Turns::of_repeat(repeat, turns));
            Ok(())
        });
        self.turns(readings, |reader, readings| reader.turn(repeat, readings));
        self.check(readings, |checker| checker.end_repeat(repeat));
    }

    fn turn(&mut self, repeat: &'a Repeat, readings: &mut Vec<Reading<'a>>) {
        self.beam.advance(readings, |reading| {
            let turns = reading.next_turn();
            reading.check(|checker| checker.start_turn(repeat, turns.counted(), turns.is_first()))
        });
        self.block(&repeat.body, readings);
        self.check(readings, |checker| checker.end_turn(repeat));
    }

    /// A repeat whose `count` is not written may end after any turn. The longest reading is best.
    fn open_repeat(&mut self, repeat: &'a Repeat, count: FieldId, readings: &mut Vec<Reading<'a>>) {
        for reading in readings.iter_mut() {
            let (low, high) = reading.checker.scope.interval(count);
            let [fewest, most] =
                [low, high].map(|count| count.min(MAX_VALUES as i128 + 1) as usize);
            let turns = Turns { optional: most - fewest, ..Turns::of_repeat(repeat, (1, fewest)) };
            reading.checker.start_repeat(repeat);
            reading.pending.push(Pending::Turns(turns));
        }
        let (mut finished, mut idle_turns) = (Vec::new(), 0);
        while !readings.is_empty() {
            let mut ending =
                Vec::from_iter(readings.iter().filter(|it| it.turns().later == 0).cloned());
            for reading in &mut ending {
                reading.pending.pop();
                reading.log.push(Piece::HasTurn(false));
            }
            if idle_turns == 0 {
                finished.splice(..0, ending);
            } else {
                finished.extend(ending)
            }
            self.beam.prune(&mut finished);
            readings.retain(|it| {
                it.turns().later > 0 || (it.turns().optional > 0 && idle_turns < MAX_IDLE_TURNS)
            });
            readings.iter_mut().for_each(|reading| reading.log.push(Piece::HasTurn(true)));
            let places =
                |readings: &[Reading<'a>]| Vec::from_iter(readings.iter().map(Reading::place));
            let before = places(readings);
            self.turn(repeat, readings);
            let has_moved = places(readings).iter().any(|place| !before.contains(place));
            idle_turns = if has_moved { 0 } else { idle_turns + 1 };
        }
        *readings = finished;
        self.check(readings, |checker| checker.end_repeat(repeat));
    }

    fn graph(&mut self, graph: &'a Edges, readings: &mut Vec<Reading<'a>>) {
        self.beam.advance(readings, |reading| {
            let (_, count) = reading.check(|checker| checker.scope.graph_size(graph))?;
            reading.start_turns(Turns::of_graph(graph, count));
            Ok(())
        });
        self.turns(readings, |reader, readings| {
            reader.beam.advance(readings, |reading| reading.edge(graph));
            reader.block(&graph.body, readings);
        });
        self.beam.advance(readings, |reading| {
            let edges = reading.latest_edges();
            reading.check(|checker| checker.scope.check_graph(graph, &edges))
        });
    }

    fn check(
        &mut self,
        readings: &mut Vec<Reading<'a>>,
        ask: impl Fn(&mut Checker<'a>) -> Result<(), Violation>,
    ) {
        if CHECKS {
            self.beam.advance(readings, |reading| reading.check(&ask));
        }
    }

    /// Runs `turn` until no reading has a turn left. Readings may differ in their number of turns.
    fn turns(
        &mut self,
        readings: &mut Vec<Reading<'a>>,
        turn: impl Fn(&mut Self, &mut Vec<Reading<'a>>),
    ) {
        let mut finished = Vec::new();
        while !readings.is_empty() {
            finished.extend(readings.extract_if(.., Reading::end_turns));
            turn(self, readings);
        }
        *readings = finished;
    }
}
