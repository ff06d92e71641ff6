//! A starter: a program that reads a puzzle's judge form and leaves one function to fill in.

mod template;
mod types;

use std::collections::BTreeSet;

use puzzlewise_shape::Variable;
use puzzlewise_text::Diagnostic;

use crate::Entry;
use template::Template;
use types::{Type, no_starter};

/// With its comment sign, a line fits 80 columns.
const COMMENT_WIDTH: usize = 77;
/// A repeat of several fields has no name of its own.
const REPEAT_NAME: &str = "items";

impl Entry {
    /// `template` is a language's. `rules` says where the full rules are, unless they are in sight.
    pub fn starter(
        &'static self,
        template: &'static str,
        rules: Option<&str>,
    ) -> Result<String, Diagnostic> {
        let template = Template(template);
        let variables = self.shape().variables();
        let variables = variables.ok_or_else(|| no_starter("its judge form is too complex"))?;
        let answer = Type::of_answer(self)?;

        let mut kinds = vec![answer];
        let [mut parameters, mut annotations, mut reading] = [const { Vec::new() }; 3];
        for variable in &variables {
            let kind = Type::of_variable(variable)?;
            let length = |axis: usize| variable.lengths.get(axis).map_or("", String::as_str);
            let values = [
                ("name", name(variable)),
                ("type", &type_name(&template, kind)),
                ("item", &type_name(&template, Type { axes: 0, ..kind })),
                ("next", &template.fill(&format!("next {}", kind.scalar.name()), &[])),
                ("length", length(0)),
                ("width", length(1)),
            ];
            parameters.push(template.fill("parameter", &values));
            annotations.push(template.fill("annotation", &values));
            reading.push(template.fill(["read one", "read list", "read grid"][kind.axes], &values));
            kinds.push(kind);
        }

        let is_list = answer.axes > 0;
        let blank = if is_list { "list" } else { answer.scalar.name() };
        let comment = self.starter_comment(&variables, is_list, rules);
        let comment = Vec::from_iter(
            comment
                .lines()
                .map(|text| template.fill("comment", &[("text", text)]).trim_end().to_owned()),
        );
        let values: [(_, &str); 9] = [
            ("comment", &comment.join("\n")),
            ("imports", &imports(&template, &kinds)),
            ("annotations", &annotations.join("\n")),
            ("type", &type_name(&template, answer)),
            ("parameters", &parameters.join(", ")),
            ("blank", &template.fill(&format!("blank {blank}"), &[])),
            ("reading", &reading.join("\n")),
            ("arguments", &Vec::from_iter(variables.iter().map(name)).join(", ")),
            ("printing", &template.fill(if is_list { "print list" } else { "print one" }, &[])),
        ];
        Ok(template.fill("program", &values) + "\n")
    }

    fn starter_comment(
        &self,
        variables: &[Variable],
        returns_list: bool,
        rules: Option<&str>,
    ) -> String {
        let about = self.about;
        let task = textwrap::fill(
            &format!("{}. {}", about.summary, about.judge),
            crate::render::lines_of(COMMENT_WIDTH),
        );
        let rules = rules.map(|place| format!("The full rules: {place}\n")).unwrap_or_default();
        let mut text = format!("{task}\n{rules}\nInput:\n");
        text += &textwrap::indent(&self.short_judge_form(), "  ");
        for repeat in variables.iter().filter(|variable| variable.names.len() > 1) {
            text += &format!("Each element of `{REPEAT_NAME}` is [{}].\n", repeat.names.join(", "));
        }
        text += "\nFill in `solve`. It returns the answer, and `main` prints it.\n";
        if returns_list {
            text += "It returns a list of the numbers to print, even if there is only one.\n";
        }
        text
    }
}

fn name(variable: &Variable) -> &str {
    if let [name] = &variable.names[..] { name } else { REPEAT_NAME }
}

fn type_name(template: &Template, kind: Type) -> String {
    let scalar = template.fill(&format!("type {}", kind.scalar.name()), &[]);
    (0..kind.axes).fold(scalar, |item, _| template.fill("type list", &[("type", &item)]))
}

/// What the top of a program needs for these types.
fn imports(template: &Template, kinds: &[Type]) -> String {
    let scalars = kinds.iter().map(|kind| kind.scalar.name());
    let lists = kinds.iter().filter(|kind| kind.axes > 0).map(|_| "list");
    let pieces = scalars.chain(lists).map(|name| template.fill(&format!("import {name}"), &[]));
    Vec::from_iter(BTreeSet::from_iter(pieces.filter(|piece| !piece.is_empty()))).join("\n")
}
