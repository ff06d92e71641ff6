//! The functions of a language that puts a type before each name, and braces around each block.

use super::function::{Function, Parameter};
use super::lexer::{Stretch, Tokens, is_name};
use super::types::Type;

pub const TYPE_KEYWORDS: [&str; 5] = ["class", "struct", "interface", "enum", "record"];

/// Words that can end a type. A parameter that ends in one has no name.
const BUILT_IN_TYPES: [&str; 7] = ["int", "long", "short", "char", "bool", "double", "float"];

/// The members of a type with one of `private_keywords` are private at first.
pub fn functions(code: &Tokens<'_>, private_keywords: &[&str]) -> Vec<Function> {
    let mut found = Vec::new();
    scan(code, code.everything(), None, false, private_keywords, &mut found);
    found
}

fn scan(
    code: &Tokens<'_>,
    block: Stretch,
    class: Option<&str>,
    mut is_private: bool,
    private_keywords: &[&str],
    found: &mut Vec<Function>,
) {
    let mut start = block.start;
    for index in code.outer(block) {
        match (code.before(index, 1), code.text(index)) {
            (access @ ("public" | "private" | "protected"), ":") => is_private = access != "public",
            (_, "{") => {
                let head = Vec::from_iter(code.outer(start..index));
                let keyword = head.iter().rfind(|&&at| TYPE_KEYWORDS.contains(&code.text(at)));
                match (function(code, &head, index), keyword) {
                    (Some(function), _)
                        if function.is_constructor && class != Some(&function.name) => {}
                    (Some(function), _) => found.push(Function {
                        class: function.class.or(class.map(String::from)),
                        is_private: function.is_private || is_private,
                        ..function
                    }),
                    (None, Some(&at)) if class.is_none() => {
                        let is_private = private_keywords.contains(&code.text(at));
                        scan(
                            code,
                            code.inside(index),
                            Some(code.text(at + 1)),
                            is_private,
                            &[],
                            found,
                        );
                    }
                    _ => {}
                }
            }
            (_, ";") => {}
            _ => continue,
        }
        start = code.closing(index) + 1;
    }
}

/// `head` holds the outer tokens of a statement, up to the `{` at `body`.
fn function(code: &Tokens<'_>, head: &[usize], body: usize) -> Option<Function> {
    let is_annotation =
        |open| code.before(open, 2) == "@" || code.before(open, 1) == "__attribute__";
    let open = *head.iter().find(|&&at| code.text(at) == "(" && !is_annotation(at))?;
    let (name, before) = (code.before(open, 1), code.words(head[0]..open.saturating_sub(1)));
    let is_constructor =
        before.iter().all(|word| matches!(*word, "public" | "private" | "explicit"))
            && name != "main";
    if !is_name(name)
        || before.iter().any(|word| matches!(*word, "=" | "operator" | "record" | "~"))
    {
        return None;
    }
    let parameters = code
        .split_at_commas(code.inside(open))
        .into_iter()
        .filter(|part| code.source_of(part.clone()) != "void");
    Some(Function {
        name: name.into(),
        class: if let [.., class, ":", ":"] = before[..] { Some(class.into()) } else { None },
        is_private: before.contains(&"private"),
        parameters: parameters.map(|part| parameter(code, part)).collect(),
        is_constructor,
        returns_nothing: before.contains(&"void")
            || code.contain(code.closing(open)..body, &[">", "void"]),
        tokens: open - 1..code.closing(body) + 1,
        ..Function::default()
    })
}

fn parameter(code: &Tokens<'_>, part: Stretch) -> Parameter {
    let end = code.outer(part.clone()).find(|&at| code.text(at) == "=").unwrap_or(part.end);
    let name = code.outer(part.start + 1..end).filter(|&at| is_name(code.text(at))).last();
    let name = name.filter(|&at| {
        !BUILT_IN_TYPES.contains(&code.text(at)) && (at + 1 == end || code.text(at + 1) == "[")
    });
    let words =
        Vec::from_iter((part.start..end).filter(|&at| Some(at) != name).map(|at| code.text(at)));
    Parameter {
        name: name.map_or("", |at| code.text(at)).into(),
        declaration: code.source_of(part.start..end).into(),
        kind: Type::parse(&words, code),
        has_default: end < part.end,
        example: None,
    }
}
