//! Reading Python.

use super::Python;
use crate::outline::lexer::{Stretch, enclosed_length, is_name, quoted_length};
use crate::outline::types::container;
use crate::outline::{Container, Function, Outline, Parameter, Spelling, Syntax, Tokens, Type};

const READS: &str = "input|raw_input|stdin|. stdin|fileinput|open (|io . open|os . read";

/// Modules that solutions import, none of which reads for them.
const KNOWN_MODULES: &str = "__future__ array bisect collections copy dataclasses datetime decimal enum fractions functools heapq \
    itertools json math numpy operator os queue random re sortedcontainers statistics string sys time typing";

const SPELLING: Spelling = Spelling {
    null: "None",
    booleans: ["False", "True"],
    brackets: |container| match container {
        Container::Tuple => ["(", ")"],
        Container::Set => ["{", "}"],
        _ => ["[", "]"],
    },
    ..Spelling::JSON
};

impl Syntax for Python {
    fn comment_length(&self, text: &str) -> Option<usize> {
        enclosed_length(text, "#", "\n")
    }

    fn special_token_length(&self, text: &str, _: &str) -> Option<usize> {
        let triple = ["\"\"\"", "'''"].into_iter().find(|quote| text.starts_with(quote));
        triple.map(|quote| quoted_length(text, quote))
    }

    fn is_compiled(&self) -> bool {
        false
    }

    fn functions(&self, code: &Tokens<'_>) -> Vec<Function> {
        functions(code)
    }

    fn reads_input(&self, outline: &Outline<'_>) -> bool {
        let code = &outline.code;
        // Another of the user's files may read for it.
        let imports_own = |index| {
            matches!(code.text(index), "import" | "from")
                && code.indent(index).is_some()
                && !KNOWN_MODULES.split(' ').any(|known| known == code.text(index + 1))
        };
        outline.may_run(READS) || (code.everything().any(imports_own) && outline.has_driver())
    }

    fn printing(&self) -> &'static str {
        "print|pprint (|stdout|. stdout"
    }

    fn type_brackets(&self) -> [&'static str; 2] {
        ["[", "]"]
    }

    fn has_big_integers(&self) -> bool {
        true
    }

    fn plain_integer(&self) -> Type {
        Type::signed(128)
    }

    fn own_type(&self, words: &[&str]) -> Option<Type> {
        (words == ["int"])
            .then(|| self.plain_integer())
            .or(words.contains(&"|").then_some(Type::Unknown))
    }

    fn alias<'a>(&self, code: &Tokens<'a>, name: &str) -> Option<Vec<&'a str>> {
        let start = 2 + code.places(name, code.everything()).find(|&index| {
            code.are(index, &[name, "="])
                && code.indent(index) == Some(0)
                && container(code.text(index + 2)).is_some()
        })?;
        let is_end = |&index: &usize| code.text(index) == ";" || code.indent(index).is_some();
        let end = code.outer(start..code.all.len()).find(is_end).unwrap_or(code.all.len());
        Some(code.words(start..end))
    }

    fn spelling(&self) -> &'static Spelling {
        &SPELLING
    }
}

/// Whether it has type parameters or a `type` statement, which came with Python 3.12.
pub fn has_type_parameters(code: &Tokens<'_>) -> bool {
    code.everything().any(|index| match code.text(index) {
        "def" | "class" => code.text(index + 2) == "[",
        "type" => {
            code.indent(index).is_some()
                && is_name(code.text(index + 1))
                && matches!(code.text(index + 2), "=" | "[")
        }
        _ => false,
    })
}

fn functions(code: &Tokens<'_>) -> Vec<Function> {
    let mut found = Vec::new();
    for statement in statements(code, code.everything()) {
        match code.text(statement.start) {
            "class" => {
                let (class, members) =
                    (code.text(statement.start + 1), statements(code, body(code, &statement)));
                found.extend(
                    members.iter().filter_map(|member| function(code, member, Some(class))),
                );
            }
            _ => found.extend(function(code, &statement, None)),
        }
    }
    found
}

/// The statements of a block, each with the block under it.
fn statements(code: &Tokens<'_>, block: Stretch) -> Vec<Stretch> {
    let is_first_level = |&index: &usize| {
        code.indent(index).is_some_and(|indent| Some(indent) <= code.indent(block.start))
    };
    let starts = Vec::from_iter(
        [block.start]
            .into_iter()
            .chain(code.outer(block.clone()).skip(1).filter(is_first_level))
            .chain([block.end]),
    );
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn body(code: &Tokens<'_>, statement: &Stretch) -> Stretch {
    let colon = code.outer(statement.clone()).find(|&index| code.text(index) == ":");
    colon.map_or(statement.end, |colon| colon + 1)..statement.end
}

fn function(code: &Tokens<'_>, statement: &Stretch, class: Option<&str>) -> Option<Function> {
    let (name, open) = (code.text(statement.start + 1), statement.start + 2);
    if !code.are(statement.start, &["def", name, "("])
        || (name.starts_with("__") && name.ends_with("__") && name != "__init__")
    {
        return None;
    }
    let body = body(code, statement);
    let has_self = class.is_some() && code.before(statement.start, 1) != "staticmethod";
    let parts = code.split_at_commas(code.inside(open)).into_iter().skip(usize::from(has_self));
    let mut parts = Vec::from_iter(parts.filter(|part| code.text(part.start) != "/"));
    let starred = parts.split_off(
        parts.iter().position(|part| code.text(part.start) == "*").unwrap_or(parts.len()),
    );
    Some(Function {
        name: class.filter(|_| name == "__init__").unwrap_or(name).into(),
        class: class.map(String::from),
        is_constructor: name == "__init__",
        is_private: name.starts_with('_'),
        parameters: parts
            .into_iter()
            .map(|part| parameter(code, part, code.text(body.start)))
            .collect(),
        takes_more: starred
            .first()
            .is_some_and(|part| part.len() > 1 && code.text(part.start + 1) != "*"),
        returns_nothing: match code.words(code.closing(open) + 1..body.start)[..] {
            ["-", ">", "None", ":"] => true,
            // One that should return a value and does not is wrong, whatever else it did.
            ["-", ">", ..] => false,
            _ => !returns_value(code, body),
        },
        tokens: statement.start + 1..statement.end,
        ..Function::default()
    })
}

fn parameter(code: &Tokens<'_>, part: Stretch, docstring: &str) -> Parameter {
    let name = code.text(part.start);
    let end = code.outer(part.clone()).find(|&at| code.text(at) == "=").unwrap_or(part.end);
    // LeetCode's older template gives types as `:type nums: List[int]`.
    let documented =
        docstring.split_once(&format!(":type {name}:")).and_then(|(_, rest)| rest.lines().next());
    Parameter {
        name: name.into(),
        declaration: code.source_of(part.start..end).into(),
        kind: match documented.filter(|_| part.start + 1 == end) {
            Some(text) => Type::parse_text(text.trim_end_matches(['"', '\'']), code),
            None => Type::parse(&code.words(part.start + 2..end), code),
        },
        has_default: end < part.end,
        example: None,
    }
}

/// Whether `block` returns or yields a value, outside the functions that it defines.
fn returns_value(code: &Tokens<'_>, block: Stretch) -> bool {
    let mut inner_indent = None;
    block.into_iter().any(|index| {
        if let Some(indent) =
            code.indent(index).filter(|&indent| inner_indent.is_none_or(|inner| indent <= inner))
        {
            inner_indent = (code.text(index) == "def").then_some(indent);
        }
        let ends_at = |index| code.indent(index).is_some() || matches!(code.text(index), "" | ";");
        let has_value =
            !(ends_at(index + 1) || (code.text(index + 1) == "None" && ends_at(index + 2)));
        inner_indent.is_none() && has_value && matches!(code.text(index), "return" | "yield")
    })
}
