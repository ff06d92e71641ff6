//! Reading source code, as far as calling it needs: its functions, their parameters, and the
//! driver that calls them.
//!
//! This is no parser of whole languages. It follows brackets and indentation, and skips the rest.
//! So it also reads code that does not compile, and it is small enough for a web page.

pub(crate) mod braces;
mod driver;
mod edits;
mod example;
mod function;
mod inference;
pub(crate) mod lexer;
mod literals;
mod names;
mod syntax;
pub(crate) mod types;

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

pub use edits::without_web_markup;
pub use function::{Example, Function, Parameter};
pub use lexer::Tokens;
pub use literals::Literal;
use puzzlewise_text::Numeral;
pub use syntax::{Edit, Spelling, Syntax};
pub use types::{Container, Type};

/// Chance finds a single character, and a long text is most often a message.
const WORD_BYTES: RangeInclusive<usize> = 2..=40;

/// Chance finds the smaller ones.
const NUMBERS: RangeInclusive<i128> = 11..=1 << 100;

pub struct Outline<'a> {
    pub(crate) code: Tokens<'a>,
    /// Without `main` and the constructors.
    pub functions: Vec<Function>,
    pub constructors: Vec<Function>,
    pub main: Option<Function>,
    /// For each token, the function that it is in.
    owners: Vec<Option<usize>>,
    /// Where each is first declared.
    global_names: HashMap<&'a str, usize>,
}

impl<'a> Outline<'a> {
    pub fn new(source: &'a str, syntax: &'static dyn Syntax) -> Self {
        let code = Tokens::new(source, syntax);
        let (mut functions, is_compiled) = (syntax.functions(&code), syntax.is_compiled());
        let main = functions.iter().position(|function| {
            function.name == "main" && (is_compiled || function.parameters.is_empty())
        });
        let main = main.map(|index| functions.remove(index));
        if !is_compiled {
            inference::infer_types(&mut functions, &code);
        }
        let constructors = functions.extract_if(.., |function| function.is_constructor).collect();
        let mut owners = vec![None; code.all.len()];
        for (index, function) in functions.iter().enumerate() {
            owners
                .iter_mut()
                .take(function.tokens.end)
                .skip(function.tokens.start)
                .for_each(|owner| *owner = Some(index));
        }
        let mut outline =
            Self { code, functions, constructors, main, owners, global_names: HashMap::new() };
        let free = outline
            .functions
            .iter()
            .filter(|it| is_compiled || it.class.is_none())
            .map(|it| it.tokens.start);
        let is_global =
            |&index: &usize| outline.function_at(index).is_none() && outline.is_declaration(index);
        let places = outline.code.everything().filter(is_global).chain(free).rev();
        outline.global_names = places.map(|place| (outline.code.text(place), place)).collect();
        outline.read_examples();
        outline
    }

    pub fn syntax(&self) -> &'static dyn Syntax {
        self.code.syntax
    }

    pub fn reads_input(&self) -> bool {
        self.syntax().reads_input(self)
    }

    pub fn needs_browser(&self) -> bool {
        self.syntax().needs_browser(self)
    }

    /// `main` is none.
    pub(crate) fn function_at(&self, index: usize) -> Option<&Function> {
        Some(&self.functions[(*self.owners.get(index)?)?])
    }

    /// Whether one of `phrases` is in code that may run when the file is run.
    pub(crate) fn may_run(&self, phrases: &str) -> bool {
        let may_call = self.may_call_functions();
        self.uses(phrases).any(|index| may_call || self.is_in_driver(index))
    }

    /// Whether these tokens stand together anywhere outside comments.
    pub fn mentions(&self, words: &[&str]) -> bool {
        self.code.contain(self.code.everything(), words)
    }

    /// Whether `function` is a method of `Solution` that can answer only by changing its argument.
    pub fn works_in_place(&self, function: &Function) -> bool {
        function.is_solution_method()
            && function.returns_nothing
            && self.uses(self.syntax().printing()).next().is_none()
    }

    /// Whether it is written for a judge that calls it, and makes all its calls in one process.
    pub fn is_for_site(&self, function: &Function) -> bool {
        function.is_constructor || self.syntax().is_leetcodes(&self.code, function)
    }

    /// Whether `function` may end without a `return`, and does not say that it returns no value.
    pub fn may_run_off_end(&self, function: &Function) -> bool {
        let (code, tokens) = (&self.code, function.tokens.clone());
        let first_indent = tokens.clone().skip(1).find_map(|index| {
            code.indent(index).filter(|_| code.parent(index) == code.parent(tokens.start))
        });
        let is_last_statement = |index| match code.text(tokens.end - 1) {
            "}" if code.parent(index) == code.parent(tokens.end - 1) => {
                matches!(code.before(index, 1), ";" | "{" | "}") || code.indent(index).is_some()
            }
            _ => {
                code.parent(index) == code.parent(tokens.start)
                    && code.indent(index) == first_indent
            }
        };
        !code.places("return", tokens.clone()).any(is_last_statement)
            && !code.contain(tokens, &["return", self.syntax().spelling().null])
    }

    /// Whether it has functions, and nothing that would run them.
    pub fn lacks_main(&self) -> bool {
        !self.functions.is_empty() && !self.mentions(&["main"])
    }

    /// Its short quoted texts that have no escapes, each once.
    pub fn quoted_words(&self) -> Vec<String> {
        let in_macros = self
            .code
            .directives
            .iter()
            .filter(|line| line.get(1).is_some_and(|word| word.text == "define"))
            .flatten();
        let words = self.code.everything().filter_map(|index| self.code.quoted(index));
        let words = words
            .chain(in_macros.filter_map(|token| token.text.strip_prefix('"')?.strip_suffix('"')));
        let words = words.filter(|word| WORD_BYTES.contains(&word.len()) && !word.contains('\\'));
        BTreeSet::from_iter(words).into_iter().map(String::from).collect()
    }

    /// The integers that it has, such as `86400`, `1e9`, `1 << 20` or `10**6`, but for small ones.
    pub fn quoted_numbers(&self) -> Vec<i128> {
        let code = &self.code;
        let number = |index: usize| {
            let base = integer(code.text(index))?;
            let exponent = || u32::try_from(integer(code.text(index + 3))?).ok();
            match [1, 2].map(|ahead| code.text(index + ahead)) {
                ["<", "<"] => {
                    exponent().map_or(Some(base), |it| base.checked_mul(2_i128.checked_pow(it)?))
                }
                ["*", "*"] => exponent().map_or(Some(base), |it| base.checked_pow(it)),
                _ => Some(base),
            }
        };
        let in_macros = self.macros().filter_map(|(_, value)| integer(value.text));
        let all = code
            .everything()
            .filter_map(number)
            .chain(in_macros)
            .filter(|number| NUMBERS.contains(number));
        BTreeSet::from_iter(all).into_iter().collect()
    }

    pub fn defines_class(&self, name: &str) -> bool {
        let is_definition = |index| {
            matches!(self.code.text(index), "class" | "struct" | "record")
                && self.code.text(index + 1) == name
                && !matches!(self.code.text(index + 2), "*" | ";")
        };
        self.code.places(name, 1..self.code.all.len()).any(|index| is_definition(index - 1))
    }

    pub fn has_directive(&self, name: &str) -> bool {
        self.code
            .directives
            .iter()
            .any(|directive| directive.get(1).is_some_and(|word| word.text == name))
    }
}

/// The value of a literal, in any of the languages, if it is whole.
fn integer(literal: &str) -> Option<i128> {
    let digits = literal.replace(['_', '\''], "").to_lowercase();
    let digits = digits
        .strip_prefix(|c: char| c.is_ascii_digit())
        .map(|_| digits.trim_end_matches(['l', 'u', 'n']))?;
    match (digits.strip_prefix("0x"), Numeral::parse(digits)) {
        (Some(hexadecimal), _) => i128::from_str_radix(hexadecimal, 16).ok(),
        (_, Some(Numeral::Whole(value))) => Some(value),
        _ => None,
    }
}
