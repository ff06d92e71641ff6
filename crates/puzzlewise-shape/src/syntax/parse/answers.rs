//! The lines that start with `answer`.

use super::Parser;
use super::lexer::Class;
use crate::syntax::AnswerOrder;
use puzzlewise_text::Diagnostic;

const RULES: &str =
    "`any order`, `any order inside`, `any case`, `within 1e-6`, `in` a list, or `not unique`";

impl Parser<'_> {
    pub(super) fn answer_rule(&mut self, start: usize) -> Result<(), Diagnostic> {
        if self.depth > 0 {
            let message = "a rule for the answer must stand outside every block";
            return Err(Diagnostic::at(self.span_from(start), message));
        }
        let first = self.advance();
        match first.token.text {
            "any" if self.take("order") => {
                let order =
                    if self.take("inside") { AnswerOrder::AnyInside } else { AnswerOrder::Any };
                self.answer.order = self.answer.order.max(order);
            }
            "any" if self.take("case") => self.answer.ignores_case = true,
            "not" if self.take("unique") => self.answer.is_not_unique = true,
            "within" if self.answer.tolerance.is_none() => {
                self.answer.tolerance = Some(self.tolerance()?);
            }
            "in" if self.answer_argument.is_none() => self.answer_argument = Some(self.name()?),
            "within" | "in" => return Err(first.token.error("the shape has this rule already")),
            _ => return Err(first.expected(RULES)),
        }
        Ok(())
    }

    /// `1e-6`, `0.001` or `10^-6`
    fn tolerance(&mut self) -> Result<f64, Diagnostic> {
        let first = self.advance();
        let mut text = first.token.text.to_owned();
        if first.class == Class::Number(10) && self.take("^") && self.take("-") {
            text = format!("1e-{}", self.advance().token.text);
        }
        let tolerance = text.parse().ok().filter(|value| (0.0..1.0).contains(value));
        tolerance.ok_or_else(|| first.expected("an error below 1, such as `1e-6`"))
    }

    /// The argument of `answer in` may be declared below that line.
    pub(super) fn resolve_answer(&mut self) -> Result<(), Diagnostic> {
        let Some(name) = self.answer_argument else { return Ok(()) };
        let mut named = self.fields.iter().filter(|field| field.name == name.text);
        if !named.any(|field| !field.is_hidden() && (field.home.is_some() || !field.is_single())) {
            return Err(name.expected("the name of a list that the function changes"));
        }
        self.answer.argument = Some(name.text.into());
        Ok(())
    }
}
