use puzzlewise_text::Diagnostic;

use super::lexer::Stretch;
use super::types::{Container, Type};

#[derive(Debug, Clone, Default)]
pub struct Function {
    pub name: String,
    /// The class of a method.
    pub class: Option<String>,
    pub is_private: bool,
    /// Whether it makes an object of its class. It has the name that it is called by.
    pub is_constructor: bool,
    pub parameters: Vec<Parameter>,
    /// Whether it takes any number of further arguments, as `*args` does.
    pub takes_more: bool,
    pub returns_nothing: bool,
    /// Whether it says that it returns a boolean, in a language where any value may stand for one.
    pub returns_truth: bool,
    /// What the file's driver prints if it returns false, and if true.
    pub driver_words: Option<[String; 2]>,
    /// The tokens from its name to the end of its body.
    pub(crate) tokens: Stretch,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    /// As it is written, without a default value.
    pub declaration: String,
    pub kind: Type,
    pub has_default: bool,
    /// The integer that the file's driver passes, if that is known.
    pub example: Option<Example>,
}

/// What an integer in a driver's call may stand for. One example cannot always tell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Example {
    pub is_length: bool,
    pub is_last_index: bool,
    /// Given if the driver does not compute it from a length.
    pub constant: Option<i128>,
}

impl Parameter {
    pub fn new(name: &str, declaration: &str, kind: Type) -> Self {
        Self {
            name: name.into(),
            declaration: declaration.into(),
            kind,
            has_default: false,
            example: None,
        }
    }

    pub fn is_list_of(&self, wanted: Container) -> bool {
        matches!(self.kind, Type::List(container, _) if container == wanted)
    }
}

impl Function {
    /// One that has no `def`, such as a lambda. Only running the file shows whether it exists.
    pub fn unseen(name: &str) -> Self {
        Self { name: name.into(), takes_more: true, ..Self::default() }
    }

    /// What a file does when it is run, as if that were a function. It has no name.
    pub fn driver() -> Self {
        Self { returns_nothing: true, ..Self::default() }
    }

    /// Whether `other` is this function, perhaps in an edited copy of the file.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let pairs = self.parameters.iter().zip(&other.parameters);
        self.path() == other.path()
            && self.parameters.len() == other.parameters.len()
            && pairs.into_iter().all(|(a, b)| a.kind == b.kind)
    }

    pub fn is_solution_method(&self) -> bool {
        self.class.as_deref() == Some("Solution")
    }

    /// `Class.name`, or the name alone. A constructor has that of its class.
    pub fn path(&self) -> String {
        if self.is_constructor {
            return self.class.clone().unwrap_or_default();
        }
        self.class
            .as_ref()
            .map_or_else(|| self.name.clone(), |class| format!("{class}.{}", self.name))
    }

    pub fn cannot_be_called(&self, cause: &str) -> Diagnostic {
        Diagnostic::new(format!("cannot call `{}`: {cause}", self.signature()))
    }

    pub fn signature(&self) -> String {
        let parameters =
            self.parameters.iter().flat_map(|parameter| [", ", &parameter.declaration]);
        let words = String::from_iter(parameters.skip(1));
        format!("{}({})", self.name, Vec::from_iter(words.split_whitespace()).join(" "))
    }
}
