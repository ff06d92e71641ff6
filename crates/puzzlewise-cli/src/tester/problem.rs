//! What inputs there are: a shape, and for a built-in puzzle a little more.

use anyhow::{Result, anyhow};

use crate::shape::{Enumeration, Family, Random, Recipe, Shape};
use crate::text::{Source, clipped};

/// How often an input is drawn again if it breaks a rule across its fields.
const TRIES: usize = 1000;

/// What a built-in puzzle adds to its shape. Inputs are in judge form.
pub trait Solver: Sync {
    /// Fails if the input breaks a rule that the shape cannot state.
    fn answer(&self, input: &str) -> Result<String>;

    fn explanation(&self, input: &str) -> String;

    fn hint(&self, input: &str) -> Option<String>;

    fn examples(&self) -> Vec<String>;

    fn families(&self) -> &[Family];
}

pub struct Problem {
    pub shape: Shape,
    /// The text of the shape.
    source: Source,
    pub solver: Option<Box<dyn Solver>>,
}

impl Problem {
    /// Refuses a shape that is wrong, or of which no input can be found.
    pub fn new(source: Source, solver: Option<Box<dyn Solver>>) -> Result<Self> {
        let shape = Shape::parse(source.text()).map_err(|fault| source.locate(fault))?;
        let problem = Self { shape, source, solver };
        problem.draw(problem.shape.families()[0], 1, false, &mut Random::new(0))?;
        Ok(problem)
    }

    pub fn own_families(&self) -> &[Family] {
        self.solver.as_ref().map_or(&[], |solver| solver.families())
    }

    pub fn families(&self) -> Vec<Family> {
        [&self.shape.families(), self.own_families()].concat()
    }

    pub fn family(&self, name: &str) -> Result<Family> {
        let families = self.families();
        families.iter().find(|family| family.name.eq_ignore_ascii_case(name)).copied().ok_or_else(
            || {
                let names = Vec::from_iter(families.iter().map(|family| family.name)).join(", ");
                anyhow!("there is no family `{}`\nhelp: choose from {names}", clipped(name, 40))
            },
        )
    }

    /// An input that fits the shape, but may break a rule across its fields.
    pub fn draw(
        &self,
        family: Family,
        values: usize,
        is_retry: bool,
        random: &mut Random,
    ) -> Result<String> {
        let drawn = match family.recipe {
            Recipe::Written(write) => return Ok(write(random, values)),
            Recipe::Style(style) => self.shape.generate(style, values, is_retry, random),
        };
        // What chance does not hit on may still be among the plainest inputs.
        match drawn {
            Ok(data) => Ok(self.shape.write(&data)),
            Err(fault) => self.plainest_input().ok_or_else(|| self.source.locate(fault)),
        }
    }

    /// The first input that enumeration gives.
    pub fn plainest_input(&self) -> Option<String> {
        Enumeration::new(&self.shape).next().map(|data| self.shape.write(&data))
    }

    /// An input that keeps every rule.
    pub fn generate(&self, family: Family, values: usize, seed: u64) -> Result<String> {
        let mut random = Random::new(seed);
        for tried in 0..TRIES {
            // The family's own values, or its sizes, may leave no way to keep the rule.
            let input = self.draw(family, values >> (tried / 100), tried >= 20, &mut random)?;
            if self.solver.as_ref().is_none_or(|solver| solver.answer(&input).is_ok()) {
                return Ok(input);
            }
        }
        Err(anyhow!("the family `{}` gave no valid input", family.name))
    }

    /// The text of `given` as a program should get it, if it keeps every rule.
    pub fn admit(&self, given: &Source) -> Result<String> {
        let input =
            self.shape.write(&self.shape.load(given.text()).map_err(|fault| given.locate(fault))?);
        self.solver.iter().try_for_each(|solver| solver.answer(&input).map(drop))?;
        Ok(input)
    }
}
