use puzzlewise::polynomial::{CONSTANT, MODULUS, Solution};

use super::Polynomial;
use crate::puzzles::Explain;
use crate::render::{Excerpt, Page, Picture};

impl Explain for Polynomial {
    fn explain(&self, solution: &Solution, page: &mut Page) {
        let [sixth, square, constant] = solution.terms();
        let (x, fourth) = (self.remainder(), square * square % MODULUS);
        page.paragraph(format!(
            "The remainder of a sum or a product depends only on the remainders of its parts. So \
             reduce mod {MODULUS} at every step, and no number grows large. First x itself:"
        ));
        page.workings([format!("{} mod {MODULUS} = {x}", self.abridged())]);
        page.paragraph("Then square and multiply. 6 is 110 in binary, so x^6 = x^4 × x^2.");
        let steps = [
            ("x^2", "square", x, x, square),
            ("x^4", "square", square, square, fourth),
            ("x^6", "multiply", fourth, square, sixth),
        ];
        let headings = ["power", "step", "product", &format!("mod {MODULUS}")];
        page.table(headings, Excerpt::of(steps, 3, 0), "step", |(power, step, a, b, result)| {
            [power.into(), step.into(), format!("{a} × {b} = {}", a * b), result.to_string()]
        });
        page.paragraph(format!("{CONSTANT} mod {MODULUS} is {constant}. Add the three terms:"));
        let sum = sixth + square + constant;
        page.workings([format!(
            "{sixth} + {square} + {constant} = {sum}, and {sum} mod {MODULUS} = {}",
            solution.value()
        )]);
    }

    fn picture(&self, _: &Solution) -> Option<Picture<'_>> {
        None
    }
}

impl Polynomial {
    fn remainder(&self) -> u32 {
        let digits = self.x.chars().filter_map(|digit| digit.to_digit(10));
        let size = digits.fold(0, |rest, digit| (10 * rest + digit) % MODULUS);
        if self.x.starts_with('-') { (MODULUS - size) % MODULUS } else { size }
    }

    fn abridged(&self) -> String {
        match self.x.len() {
            ..=60 => self.x.clone(),
            length => format!(
                "{}...{} ({} digits left out)",
                &self.x[..15],
                &self.x[length - 15..],
                length - 30
            ),
        }
    }
}
