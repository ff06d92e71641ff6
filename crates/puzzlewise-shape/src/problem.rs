//! What inputs there are: a shape, and for a built-in puzzle a little more.

use std::collections::HashSet;

use crate::data::{Argument, Case};
use crate::generate::{Enumeration, Family, Random, Recipe};
use crate::syntax::Shape;
use puzzlewise_text::{Diagnostic, Mention, clipped};

/// How often a puzzle's input is drawn again if it breaks a rule across its fields.
const TRIES: usize = 1000;

/// After this many tries the family's own values are given up, and then its size is halved.
const TRIES_IN_STYLE: usize = 20;
const TRIES_AT_ONE_SIZE: usize = 100;

const SIMPLE_FAMILIES: [&str; 3] = ["tiny", "small", "medium"];

/// What a built-in puzzle adds to its shape. Inputs are in judge form.
pub trait BuiltIn: Sync {
    fn id(&self) -> &'static str;

    /// Fails if the input breaks a rule that the shape cannot state.
    fn answer(&self, input: &str) -> Result<String, Diagnostic>;

    fn explanation(&self, input: &str) -> String;

    /// Why `input` may overflow the integers of a language that bounds them.
    fn hint(&self, input: &str) -> Option<String>;

    /// The answers by the rules of other judges, each with the option that sets that rule.
    fn other_answers(&self, input: &str) -> Vec<(Mention, String)>;

    /// Those of its answers that name a player, each with `first` or `second`.
    fn players(&self) -> &'static [(&'static str, &'static str)];

    fn examples(&self) -> Vec<&str>;

    fn families(&self) -> &[Family];
}

pub struct Problem {
    pub shape: Shape,
    pub built_in: Option<Box<dyn BuiltIn>>,
    pub examples: Vec<Case>,
}

impl Problem {
    pub fn new(shape: &str, built_in: Option<Box<dyn BuiltIn>>) -> Result<Self, Diagnostic> {
        let mut problem = Self { shape: Shape::parse(shape)?, built_in, examples: Vec::new() };
        let examples = problem.built_in.iter().flat_map(|puzzle| puzzle.examples());
        // A narrower shape, or an option, may rule some out.
        problem.examples = examples.filter_map(|text| problem.admit(text).ok()).collect();
        Ok(problem)
    }

    /// Refuses a shape of which no input can be found, unless its watch stops the search for one.
    pub fn check_has_input(&self) -> Result<(), Diagnostic> {
        if self.shape.simplest().is_some() {
            return Ok(());
        }
        let drawn = self.draw(self.shape.families()[0], 1, &mut Random::new(0));
        if self.shape.watch.has_stopped() { Ok(()) } else { drawn.map(drop) }
    }

    pub fn own_families(&self) -> &[Family] {
        self.built_in.as_ref().map_or(&[], |puzzle| puzzle.families())
    }

    pub fn families(&self) -> Vec<Family> {
        [&self.shape.families(), self.own_families()].concat()
    }

    pub fn family(&self, name: &str) -> Result<Family, Diagnostic> {
        let families = self.families();
        let named = families.iter().find(|family| family.name.eq_ignore_ascii_case(name));
        named.copied().ok_or_else(|| {
            let names = Vec::from_iter(families.iter().map(|family| family.name)).join(", ");
            Diagnostic::new(format!("there is no family `{}`", clipped(name, 40)))
                .help(format!("choose from {names}"))
        })
    }

    /// One of the families that every shape has.
    pub fn named_family(&self, name: &str) -> Family {
        self.family(name).expect("every shape has this family")
    }

    /// An input that fits the shape, but may break a puzzle's rule across its fields. It has a
    /// note if it is smaller than asked.
    pub fn draw(
        &self,
        family: Family,
        values: usize,
        random: &mut Random,
    ) -> Result<(Case, Option<String>), Diagnostic> {
        let (data, note) = match family.recipe {
            Recipe::Written(write) => (self.shape.read(&write(random, values))?, None),
            Recipe::Style(style) => self.shape.draw_with_note(style, values, false, random)?,
        };
        Ok((self.shape.case(data), note))
    }

    /// An input that keeps every rule, and a note if it is not what was asked for.
    ///
    /// In one version, the same arguments give the same bytes on every machine.
    pub fn generate(
        &self,
        family: Family,
        values: usize,
        seed: u64,
    ) -> Result<(String, Option<String>), Diagnostic> {
        let mut random = Random::new(seed);
        for tried in 0..TRIES {
            let values = values >> (tried / TRIES_AT_ONE_SIZE);
            let (text, note) = match family.recipe {
                Recipe::Written(write) => (write(&mut random, values), None),
                Recipe::Style(style) => {
                    let (data, note) = self.shape.draw_with_note(
                        style,
                        values,
                        tried >= TRIES_IN_STYLE,
                        &mut random,
                    )?;
                    (self.shape.write(&data), note)
                }
            };
            if self.built_in.as_ref().is_none_or(|puzzle| puzzle.answer(&text).is_ok()) {
                return Ok((text, note));
            }
        }
        Err(Diagnostic::new(format!("the family `{}` gave no valid input", family.name)))
    }

    /// Up to `count` different small inputs: the examples, and then simplest and random ones in turn.
    pub fn simple_cases(&self, count: usize) -> Vec<Case> {
        let (mut simplest, mut random) = (Enumeration::new(&self.shape), Random::new(0));
        let families =
            [self.own_families(), &SIMPLE_FAMILIES.map(|name| self.named_family(name))].concat();
        let others =
            (0..4 * count).take_while(|_| !self.shape.watch.has_stopped()).filter_map(|turn| {
                match turn % 4 {
                    0 => simplest.next().map(|data| self.shape.case(data)),
                    _ => self
                        .draw(random.pick(&families), 4 + turn.min(24), &mut random)
                        .ok()
                        .map(|drawn| drawn.0),
                }
            });
        let is_allowed =
            |case: &Case| self.built_in.iter().all(|puzzle| puzzle.answer(&case.text).is_ok());
        let mut seen = HashSet::new();
        let cases = self.examples.iter().cloned().chain(others.filter(is_allowed));
        cases.filter(|case| seen.insert(case.text.clone())).take(count).collect()
    }

    /// Those of a small input in which few lists are empty, so that their types show.
    pub fn typical_arguments(&self) -> Vec<Argument> {
        let cases = self.simple_cases(12).into_iter().map(|case| self.shape.arguments(&case.data));
        let empty_lists = |arguments: &Vec<Argument>| {
            arguments.iter().filter(|argument| argument.sizes.contains(&0)).count()
        };
        cases.min_by_key(empty_lists).unwrap_or_default()
    }

    /// `text` as a program should get it, if it keeps every rule. An error has its span in `text`.
    pub fn admit(&self, text: &str) -> Result<Case, Diagnostic> {
        let data = self.shape.read(text)?;
        self.built_in.iter().try_for_each(|puzzle| puzzle.answer(text).map(drop))?;
        Ok(self.shape.case(data))
    }

    /// The same for a text that may be the arguments of a call, and whether it was. A text that can
    /// be read both ways is a call if a function gets it.
    pub fn admit_any_form(
        &self,
        text: &str,
        is_for_function: bool,
    ) -> Result<(Case, bool), Diagnostic> {
        let (plain, has_marks) = (self.admit(text), text.contains(['=', '[', '"']));
        match (plain.is_err() || (is_for_function && has_marks))
            .then(|| self.shape.read_call(text))
            .flatten()
        {
            Some(Ok(data)) => {
                let case = self.shape.case(data);
                let answer =
                    self.built_in.as_ref().map(|puzzle| puzzle.answer(&case.text)).transpose();
                answer.map(|_| (case, true)).map_err(|error| Diagnostic { span: None, ..error })
            }
            Some(Err(error)) if has_marks && plain.is_err() => Err(error),
            _ => plain.map(|case| (case, false)),
        }
    }
}
