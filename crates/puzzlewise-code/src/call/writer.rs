//! A value in its parameter's type: as JSON for a caller, or as source code for a person.

use std::fmt::{Display, Write};

use crate::outline::{Container, Parameter, Spelling, Syntax, Type};
use puzzlewise_shape::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Request,
    Source,
    /// Plain JSON, with no spaces.
    Json,
    /// The same, with each argument on a line.
    Lines,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WriteError {
    TooLarge,
    WrongType,
}

pub struct Writer {
    pub syntax: &'static dyn Syntax,
    style: Style,
    spelling: &'static Spelling,
    pub text: String,
    /// Whether a value changed its kind, as a number does that becomes a string.
    pub has_converted: bool,
    /// The node to which the tail of the next linked list leads, unless that is negative.
    pub cycle: Option<i128>,
    /// The values of the latest tree.
    nodes: Vec<i128>,
}

impl Writer {
    pub fn new(syntax: &'static dyn Syntax, style: Style) -> Self {
        let spelling = if style == Style::Source { syntax.spelling() } else { &Spelling::JSON };
        Self {
            syntax,
            style,
            spelling,
            text: String::new(),
            has_converted: false,
            cycle: None,
            nodes: Vec::new(),
        }
    }

    /// Comes before item `index` of a list that is `depth` deep. The arguments are at depth 0.
    pub fn separate(&mut self, index: usize, depth: usize) {
        self.text += match self.style {
            _ if index == 0 => "",
            Style::Lines if depth == 0 => "\n",
            Style::Lines | Style::Json => ",",
            Style::Request | Style::Source => ", ",
        };
    }

    pub fn write_parameter(
        &mut self,
        value: &Value,
        kind: &Type,
        parameter: Option<&Parameter>,
    ) -> Result<(), WriteError> {
        if let (Type::List(Container::Array(_), _), Some(parameter)) = (kind, parameter) {
            self.text += &(self.spelling.array_prefix)(&parameter.declaration);
        }
        self.write(value, kind)
    }

    pub fn write(&mut self, value: &Value, kind: &Type) -> Result<(), WriteError> {
        match (value, kind) {
            (Value::Boolean(value), Type::Boolean | Type::Unknown) => self.boolean(Some(*value)),
            (Value::Null, Type::Unknown) if !self.syntax.is_compiled() => {
                self.text += self.spelling.null;
                Ok(())
            }
            (Value::Boolean(_) | Value::Null, _) => Err(WriteError::WrongType),
            (Value::List(items), Type::Unknown) => self.list(items, Container::Sequence, kind),
            (Value::Tree(slots), Type::Unknown | Type::List(Container::Tree, _)) => {
                self.nodes = slots.iter().flatten().filter_map(Value::integer).collect();
                self.items(slots.iter().map(Option::as_ref), Container::Tree, &Type::Unknown)
            }
            (Value::Integer(value), Type::List(Container::Tree, _))
                if self.nodes.contains(value) =>
            {
                let is_tagged = self.style == Style::Request && !self.syntax.is_compiled();
                let _ = if is_tagged {
                    write!(self.text, "{{\"node\": {value}}}")
                } else {
                    write!(self.text, "{value}")
                };
                Ok(())
            }
            (Value::Integer(_), Type::List(Container::Tree, _)) if !self.nodes.is_empty() => {
                Err(WriteError::TooLarge)
            }
            (Value::Tree(_), _) | (_, Type::List(Container::Tree, _)) => Err(WriteError::WrongType),
            (Value::List(items), Type::List(container, item)) => self.list(items, *container, item),
            (Value::Text(text), Type::List(container, item))
                if !matches!(**item, Type::List(..)) =>
            {
                let holds_numbers = matches!(**item, Type::Integer { .. } | Type::Boolean)
                    || *container == Container::Linked;
                self.has_converted |= holds_numbers;
                let character = |c: char| {
                    if holds_numbers { Value::Word(c.into()) } else { Value::Text(c.into()) }
                };
                self.list(&Vec::from_iter(text.chars().map(character)), *container, item)
            }
            (Value::List(_), _) | (_, Type::List(..) | Type::Unsupported) => {
                Err(WriteError::WrongType)
            }
            (Value::Word(text) | Value::Text(text), Type::Text | Type::Character) => {
                self.string(text, kind)
            }
            (Value::Decimal(number), Type::Decimal | Type::Unknown) => {
                self.text += number;
                Ok(())
            }
            (Value::Decimal(number), Type::Text) => {
                self.has_converted = true;
                self.string(number, kind)
            }
            (Value::Integer(value), Type::Text | Type::Character) => {
                self.has_converted = true;
                self.string(&value.to_string(), kind)
            }
            (Value::Word(text) | Value::Text(text), Type::Unknown) if value.integer().is_none() => {
                self.string(text, &Type::Text)
            }
            (Value::Word(word), Type::Boolean) if value.integer().is_none() => {
                self.boolean(word.to_lowercase().parse().ok())
            }
            (_, Type::Boolean) => self
                .boolean(value.integer().filter(|bit| (0..=1).contains(bit)).map(|bit| bit == 1)),
            (Value::Word(word), Type::Decimal) if word.parse::<f64>().is_ok_and(f64::is_finite) => {
                let _ = write!(self.text, "{:?}", word.parse::<f64>().unwrap_or_default());
                Ok(())
            }
            (Value::Text(number), Type::Decimal) if is_number(number, true) => {
                self.has_converted = true;
                let value = number.parse::<f64>().ok().filter(|value| value.is_finite());
                let _ = write!(self.text, "{:?}", value.ok_or(WriteError::TooLarge)?);
                Ok(())
            }
            (Value::Text(digits), Type::Integer { .. }) if is_number(digits, false) => {
                self.has_converted = true;
                match digits.parse() {
                    Ok(value) => self.integer(value, kind),
                    Err(_) => self.big_integer(digits, kind),
                }
            }
            (_, Type::Unknown) if !self.syntax.is_compiled() => {
                self.write(value, &self.syntax.plain_integer())
            }
            _ => self.integer(value.integer().ok_or(WriteError::WrongType)?, kind),
        }
    }

    fn integer(&mut self, value: i128, kind: &Type) -> Result<(), WriteError> {
        let (bits, is_signed) = if let Type::Integer { bits, is_signed } = *kind {
            (bits, is_signed)
        } else {
            (128, true)
        };
        let high_bits = value >> (bits - u32::from(is_signed)).min(127);
        if high_bits != 0 && !(is_signed && high_bits == -1) {
            return Err(WriteError::TooLarge);
        }
        self.write_integer(value, kind);
        Ok(())
    }

    /// The widest type of a language that is not compiled has no limit.
    fn has_no_limit(&self, kind: &Type) -> bool {
        !self.syntax.is_compiled() && *kind == Type::signed(128)
    }

    fn big_integer(&mut self, digits: &str, kind: &Type) -> Result<(), WriteError> {
        if !self.has_no_limit(kind) || digits.is_empty() {
            return Err(WriteError::TooLarge);
        }
        let sign = if digits.starts_with('-') { "-" } else { "" };
        self.write_integer(format_args!("{sign}{}", digits.trim_start_matches(['-', '0'])), kind);
        Ok(())
    }

    fn write_integer(&mut self, value: impl Display, kind: &Type) {
        let is_tagged = self.has_no_limit(kind) && *kind != self.syntax.plain_integer();
        let _ = match self.style {
            Style::Request if is_tagged => write!(self.text, "{{\"bigint\": \"{value}\"}}"),
            _ => write!(self.text, "{value}{}", (self.spelling.integer_suffix)(kind)),
        };
    }

    fn boolean(&mut self, value: Option<bool>) -> Result<(), WriteError> {
        self.text += self.spelling.booleans[usize::from(value.ok_or(WriteError::WrongType)?)];
        Ok(())
    }

    fn string(&mut self, text: &str, kind: &Type) -> Result<(), WriteError> {
        if *kind == Type::Character && text.chars().count() != 1 {
            return Err(WriteError::WrongType);
        }
        match kind {
            Type::Character if !self.syntax.holds_character(text) => {
                return Err(WriteError::TooLarge);
            }
            Type::Character if self.spelling.has_characters => {
                _ = write!(self.text, "'{}'", text.escape_debug())
            }
            _ => self.text += &serde_json::Value::from(text).to_string(),
        }
        Ok(())
    }

    fn list(
        &mut self,
        items: &[Value],
        container: Container,
        item: &Type,
    ) -> Result<(), WriteError> {
        if matches!(container, Container::Array(Some(length)) if length != items.len()) {
            return Err(WriteError::TooLarge);
        }
        self.items(items.iter().map(Some), container, item)
    }

    /// A tree has gaps, and is written as on LeetCode in every language.
    fn items<'v>(
        &mut self,
        items: impl Iterator<Item = Option<&'v Value>>,
        container: Container,
        item: &Type,
    ) -> Result<(), WriteError> {
        let is_node = matches!(container, Container::Linked | Container::Tree);
        let item = if is_node && self.syntax.is_compiled() { const { &Type::INT } } else { item };
        // A caller in a language that is not compiled has no declared types to go by.
        let is_tagged = self.style == Style::Request && !self.syntax.is_compiled();
        let [open, close] = match container {
            Container::Linked if is_tagged => ["{\"linked\": [", "]}"],
            Container::Tree if is_tagged => ["{\"tree\": [", "]}"],
            Container::Set if is_tagged => ["{\"set\": [", "]}"],
            Container::Tuple if is_tagged => ["{\"tuple\": [", "]}"],
            _ if is_node => ["[", "]"],
            _ => (self.spelling.brackets)(container),
        };
        self.text += open;
        let mut count = 0;
        for value in items {
            self.separate(count, 1);
            count += 1;
            match value {
                Some(value) => self.write(value, item)?,
                None => self.text += "null",
            }
        }
        match self.cycle.take_if(|_| container == Container::Linked && self.style == Style::Request)
        {
            Some(node) if node >= count as i128 => return Err(WriteError::TooLarge),
            Some(node @ 0..) => _ = write!(self.text, ", \"@{node}\""),
            _ => {}
        }
        self.text += close;
        Ok(())
    }
}

/// Digits, perhaps after a minus sign.
fn is_number(text: &str, may_have_point: bool) -> bool {
    let unsigned = text.strip_prefix('-').filter(|rest| !rest.is_empty()).unwrap_or(text);
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    unsigned.splitn(1 + usize::from(may_have_point), '.').all(is_digits)
}
