//! The arguments of a call as text: for a caller, for a person, or for LeetCode's test box.

use std::borrow::Borrow;
use std::fmt::Write;

use super::writer::{Style, WriteError, Writer};
use super::{Call, Refusal};
use crate::outline::{Container, Function, Type};
use puzzlewise_shape::{Argument, Value};

impl Call {
    /// For one call after another, in one process. Literals are set for the last.
    pub fn request(&self, calls: &[&[Argument]]) -> Result<String, Refusal> {
        let arguments = calls.last().copied().unwrap_or_default();
        let mut writer = Writer::new(self.syntax, Style::Request);
        let shown = match self.answer_parameter() {
            _ if self.has_operations() => {
                (if self.catches { "\"tries\"" } else { "\"calls\"" }).into()
            }
            Some(index) => index.to_string(),
            None => self.function.returns_nothing.to_string(),
        };
        let _ = write!(writer.text, "[\"{}\", {shown}, [", self.function.path());
        for (index, (literal, slot)) in self.literals.iter().enumerate() {
            writer.text += if index > 0 { ", " } else { "" };
            let Some(slot) = slot else {
                writer.text += "null";
                continue;
            };
            let value = slot.value(arguments).ok_or_else(|| {
                Refusal::DoesNotFit(format!("a square of side `{}`", literal.name))
            })?;
            let is_too_long = slot.is_size()
                && self
                    .syntax
                    .max_array_length()
                    .is_some_and(|max| value.integer() > Some(max as i128));
            if is_too_long || writer.write(&value, &literal.kind).is_err() {
                return Err(Refusal::DoesNotFit(format!("`{}`", literal.name)));
            }
        }
        for arguments in calls {
            let (open, close) = if self.has_operations() { ("], [[", "]") } else { ("], [", "") };
            writer.text += open;
            self.write_arguments(arguments, &mut writer)?;
            writer.text += close;
            for turn in self.turns(arguments) {
                let (operation, values) = turn.map_err(Refusal::Impossible)?;
                let comma = if values.is_empty() { "" } else { ", " };
                let _ = write!(
                    writer.text,
                    ", [\"{}\", \"{}\"{comma}",
                    operation.method.name,
                    operation.shown()
                );
                write_values(&operation.method, values, &mut writer)?;
                writer.text += "]";
            }
        }
        Ok(writer.text + "]]\n")
    }

    /// The call as the user would write it, or `None` for the file's own driver. Each operation of a
    /// class has a line.
    pub fn text(&self, arguments: &[Argument]) -> Option<String> {
        let calls = self.written_calls(arguments, Style::Source)?;
        Some(
            Vec::from_iter(calls.iter().map(|(name, values)| format!("{name}({values})")))
                .join("\n"),
        )
    }

    /// One JSON value to a line. For a class, the names of its operations, and their arguments.
    pub fn for_test_box(&self, arguments: &[Argument]) -> Option<String> {
        if !self.has_operations() {
            let (_, values) = self.written_calls(arguments, Style::Lines)?.pop()?;
            let cycle = self.cycle.and_then(|index| arguments.get(index)?.value.integer());
            return Some(values + &String::from_iter(cycle.map(|place| format!("\n{place}"))));
        }
        let words = self.turns(arguments).flatten().map(|(operation, _)| operation.word.clone());
        let names = serde_json::Value::from_iter([self.function.path()].into_iter().chain(words));
        let lists = self
            .written_calls(arguments, Style::Json)?
            .into_iter()
            .map(|(_, values)| format!("[{values}]"));
        Some(format!("{names}\n[{}]", Vec::from_iter(lists).join(",")))
    }

    /// The name and the arguments of the call, and then of each operation.
    fn written_calls(&self, arguments: &[Argument], style: Style) -> Option<Vec<(&str, String)>> {
        let mut writer = Writer::new(self.syntax, style);
        self.write_arguments(arguments, &mut writer)
            .ok()
            .filter(|()| !self.function.name.is_empty())?;
        let mut calls = vec![(&*self.function.name, std::mem::take(&mut writer.text))];
        for turn in self.turns(arguments) {
            let (operation, values) = turn.ok()?;
            write_values(&operation.method, values, &mut writer).ok()?;
            calls.push((&operation.method.name, std::mem::take(&mut writer.text)));
        }
        Some(calls)
    }

    fn write_arguments(&self, arguments: &[Argument], writer: &mut Writer) -> Result<(), Refusal> {
        // An `either` at the top of a shape gives each input its own fields.
        if !arguments.iter().map(|argument| &argument.name).eq(&self.names) {
            let fields = &arguments[..arguments.len() - usize::from(self.has_operations())];
            let call =
                Self::bind(&self.function, self.syntax, fields).map_err(Refusal::Impossible)?;
            return call.write_arguments(fields, writer);
        }
        writer.cycle = self.cycle.and_then(|index| arguments[index].value.integer());
        let values = self.slots.iter().enumerate().map(|(index, slot)| {
            slot.value(arguments)
                .ok_or_else(|| Refusal::DoesNotFit(parameter_name(&self.function, index)))
        });
        write_values(&self.function, &values.collect::<Result<Vec<_>, _>>()?, writer)
    }
}

fn write_values(
    function: &Function,
    values: &[impl Borrow<Value>],
    writer: &mut Writer,
) -> Result<(), Refusal> {
    for (index, value) in values.iter().map(Borrow::borrow).enumerate() {
        writer.separate(index, 0);
        let (parameter, start) = (function.parameters.get(index), writer.text.len());
        let kind = parameter.map_or(&Type::Unknown, |parameter| &parameter.kind);
        let mut written = writer.write_parameter(value, kind, parameter);
        // A method's types were not matched to a sample, and in a script they are only hints.
        let is_node =
            matches!(kind, Type::List(Container::Linked | Container::Tree, _) | Type::Unsupported);
        if written == Err(WriteError::WrongType) && !writer.syntax.is_compiled() && !is_node {
            writer.text.truncate(start);
            written = writer.write(value, &Type::Unknown);
        }
        let name = || parameter_name(function, index);
        written.map_err(|error| match error {
            WriteError::TooLarge => Refusal::DoesNotFit(name()),
            WriteError::WrongType => Refusal::Impossible(function.cannot_be_called(&format!(
                "some values of the input do not have the type of {}",
                name()
            ))),
        })?;
    }
    Ok(())
}

fn parameter_name(function: &Function, index: usize) -> String {
    let parameter = function.parameters.get(index);
    parameter.map_or("an argument".into(), |parameter| format!("`{}`", parameter.declaration))
}
