//! What a language must tell, for its source to be read and its calls to be written.

use std::fmt::Debug;

use puzzlewise_text::{Diagnostic, Span};

use super::lexer::{self, Tokens};
use super::{Container, Function, Literal, Outline, Type};

/// A part of a source, and the text that takes its place.
pub type Edit = (Span, String);

/// The defaults suit a compiled language that looks like C.
pub trait Syntax: Debug + Sync {
    /// Of the comment with which `text` starts.
    fn comment_length(&self, text: &str) -> Option<usize> {
        lexer::enclosed_length(text, "/*", "*/").or(lexer::enclosed_length(text, "//", "\n"))
    }

    /// Of the token with which `text` starts, unless that is an ordinary word, number, sign or quoted text.
    fn special_token_length(&self, _text: &str, _previous_token: &str) -> Option<usize> {
        None
    }

    /// Whether a line that starts with `#` is for a preprocessor.
    fn has_directives(&self) -> bool {
        false
    }

    /// If not, a declared type is only a hint, and the code outside functions runs first.
    fn is_compiled(&self) -> bool {
        true
    }

    /// Whether `<` in a list of parameters opens a bracket.
    fn has_generics(&self) -> bool {
        self.is_compiled()
    }

    /// Whether a constant in the code can be turned into a value that is read when it runs.
    fn can_vary_literals(&self) -> bool {
        true
    }

    /// Whether every function must be in a class.
    fn has_only_methods(&self) -> bool {
        false
    }

    /// Those at the top of the file, and the methods of classes there.
    fn functions(&self, _code: &Tokens<'_>) -> Vec<Function> {
        Vec::new()
    }

    /// Whether a file reads standard input. In doubt it does, and so is run as a program.
    fn reads_input(&self, _outline: &Outline<'_>) -> bool {
        true
    }

    /// Whether it prints with `document.write`, which only a browser has.
    fn needs_browser(&self, _outline: &Outline<'_>) -> bool {
        false
    }

    /// Why its functions cannot be called, in words that follow the name of the file.
    fn obstacle(&self, _outline: &Outline<'_>) -> Option<Diagnostic> {
        None
    }

    /// The phrases that print, as [`Outline::uses`] takes them.
    fn printing(&self) -> &'static str {
        ""
    }

    /// Whether `function` has the form that LeetCode gives.
    fn is_leetcodes(&self, _code: &Tokens<'_>, function: &Function) -> bool {
        function.is_solution_method()
    }

    /// Whether its integers never overflow.
    fn has_big_integers(&self) -> bool {
        false
    }

    /// Those around the parameters of a type, as in `vector<int>`.
    fn type_brackets(&self) -> [&'static str; 2] {
        ["<", ">"]
    }

    /// The type of an integer for which none is declared.
    fn plain_integer(&self) -> Type {
        Type::INT
    }

    /// The type that `words` name, where this language differs from the others.
    fn own_type(&self, _words: &[&str]) -> Option<Type> {
        None
    }

    /// The type `item[]`, or `item*`.
    fn array_of(&self, item: Type) -> Type {
        Type::list(Container::Array(None), item)
    }

    /// The words of the type for which the file makes `name` stand.
    fn alias<'a>(&self, _code: &Tokens<'a>, _name: &str) -> Option<Vec<&'a str>> {
        None
    }

    /// Whether its type for one character can hold this one.
    fn holds_character(&self, _character: &str) -> bool {
        true
    }

    /// The most that a constant may be set to, if it is the length of an array.
    fn max_array_length(&self) -> Option<usize> {
        None
    }

    /// `call` asks the caller for a number. This makes it an expression of the type `kind`.
    fn as_integer(&self, call: String, _kind: &Type) -> String {
        call
    }

    /// Any other edits that its caller needs. `literals` are those that now vary.
    fn edits(&self, _outline: &Outline<'_>, _literals: &[Literal]) -> Vec<Edit> {
        Vec::new()
    }

    fn spelling(&self) -> &'static Spelling {
        &Spelling::JSON
    }
}

/// How a person writes values in a language.
#[derive(Debug)]
pub struct Spelling {
    pub null: &'static str,
    /// False, and then true.
    pub booleans: [&'static str; 2],
    /// Whether a character stands in single quotes.
    pub has_characters: bool,
    pub integer_suffix: fn(&Type) -> &'static str,
    pub brackets: fn(Container) -> [&'static str; 2],
    /// What comes before an array, from the declaration of its parameter.
    pub array_prefix: fn(&str) -> String,
}

impl Spelling {
    pub const JSON: Self = Self {
        null: "null",
        booleans: ["false", "true"],
        has_characters: false,
        integer_suffix: |_| "",
        brackets: |_| ["[", "]"],
        array_prefix: |_| String::new(),
    };
}
