//! Reading JavaScript, and TypeScript, which only adds types to it.

use super::JavaScript;
use crate::outline::lexer::{Stretch, is_in_word, is_name, quoted_length};
use crate::outline::{Edit, Function, Literal, Outline, Parameter, Spelling, Syntax, Tokens, Type};
use puzzlewise_text::Diagnostic;

/// The bits of the integers that a double holds exactly, the sign included.
const DOUBLE_BITS: u32 = 54;

const READS: &str = "stdin|. stdin|readline|readFileSync|. readFileSync|. readSync|. createReadStream|prompt (|window . prompt";

/// Modules that only a program that reads would ask for.
const READING_MODULES: [&str; 3] = ["fs", "readline", "prompt"];

/// A longer stretch is not taken for a type, so that reading takes linear time.
const MAX_TYPE_TOKENS: usize = 60;

const SPELLING: Spelling = Spelling {
    integer_suffix: |kind| if *kind == Type::signed(128) { "n" } else { "" },
    ..Spelling::JSON
};

impl Syntax for JavaScript {
    fn special_token_length(&self, text: &str, previous: &str) -> Option<usize> {
        let ends_value =
            previous.ends_with(|c| is_in_word(c) || ")]}\"'".contains(c)) && previous != "return";
        let is_pattern = text.starts_with('/') && !ends_value && previous != "<";
        (is_pattern || text.starts_with('`')).then(|| quoted_length(text, &text[..1]))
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
        let requires_own = |index| {
            code.are(index, &["require", "("]) && code.text(index + 2).get(1..2) == Some(".")
        };
        let reads = |index: usize| {
            let module = code
                .quoted(index + 2)
                .or(code.quoted(index + 1))
                .unwrap_or_default()
                .trim_start_matches("node:");
            READING_MODULES.contains(&module.split(['-', '/']).next().unwrap_or_default())
        };
        outline.may_run(READS)
            || outline.uses("require (|from").any(reads)
            || (code.everything().any(requires_own) && outline.has_driver())
    }

    fn needs_browser(&self, outline: &Outline<'_>) -> bool {
        outline.uses("document .").next().is_some()
    }

    fn printing(&self) -> &'static str {
        "console .|process . stdout|document . write|document . writeln|print (|alert ("
    }

    fn is_leetcodes(&self, code: &Tokens<'_>, function: &Function) -> bool {
        let start = function.tokens.start.saturating_sub(1);
        function.is_solution_method()
            || code.are(start, &["var", &function.name, "=", "function"])
            || (code.are(start, &["function", &function.name])
                && function.parameters.iter().any(|it| it.declaration.contains(':')))
    }

    fn obstacle(&self, outline: &Outline<'_>) -> Option<Diagnostic> {
        uses_old_queues(outline).then(|| {
            Diagnostic::new(
                "uses LeetCode's priority queue as it was before version 6 of that package",
            )
            .help("give the constructor a function for the priority, and leave out `.element`")
        })
    }

    fn has_generics(&self) -> bool {
        true
    }

    /// A caller runs a script, and finds its names without an export.
    fn edits(&self, Outline { code, .. }: &Outline<'_>, _: &[Literal]) -> Vec<Edit> {
        let exports =
            code.places("export", code.everything()).filter(|&at| code.parent(at).is_none());
        let edit = |at: usize| {
            let last = match code.text(at + 1) {
                "{" => code.closing(at + 1),
                word => at + usize::from(word == "default"),
            };
            (code.all[at].start..code.all[last].span().end, String::new())
        };
        exports.map(edit).collect()
    }

    fn plain_integer(&self) -> Type {
        Type::signed(DOUBLE_BITS)
    }

    fn own_type(&self, words: &[&str]) -> Option<Type> {
        matches!(words, ["number" | "Number"]).then(|| self.plain_integer())
    }

    fn spelling(&self) -> &'static Spelling {
        &SPELLING
    }
}

/// Whether it relies on entries of the form `{priority, element}`.
fn uses_old_queues(outline: &Outline<'_>) -> bool {
    let is_sites = |name: &&str| outline.mentions(&[name]) && !outline.defines_class(name);
    let signs: [&[&str]; 3] =
        [&[")", ".", "element"], &[")", ".", "priority"], &["(", "{", "priority"]];
    let takes_priority = |at| outline.code.split_at_commas(outline.code.inside(at + 1)).len() > 1;
    ["MinPriorityQueue", "MaxPriorityQueue"].iter().any(is_sites)
        && (signs.iter().any(|sign| outline.mentions(sign))
            || outline.code.places("enqueue", outline.code.everything()).any(takes_priority))
}

fn functions(code: &Tokens<'_>) -> Vec<Function> {
    let mut found = Vec::new();
    let method_of = |class: &str, method: Function| match method.name == "constructor" {
        true => Function {
            name: class.into(),
            class: Some(class.into()),
            is_constructor: true,
            ..method
        },
        false => Function { class: Some(class.into()), ..method },
    };
    for index in code.outer(code.everything()) {
        let name = code.text(index);
        match (code.before(index, 2), code.before(index, 1)) {
            (_, "class") => {
                let body = code.outer(index..code.all.len()).find(|&at| code.text(at) == "{");
                let members = body.into_iter().flat_map(|body| code.outer(code.inside(body)));
                let methods = members.filter_map(|at| {
                    let method = function(code, at, at + 1).filter(|_| code.before(at, 1) != "=");
                    let method = method
                        .filter(|_| matches!(code.text(at + 1), "(" | "<"))
                        .or_else(|| assigned(code, at))?;
                    Some(Function {
                        is_private: matches!(code.before(at, 1), "private" | "#"),
                        ..method
                    })
                });
                found.extend(methods.map(|method| method_of(name, method)));
            }
            ("prototype", ".") => {
                found.extend(assigned(code, index).map(|it| method_of(code.before(index, 4), it)))
            }
            (before, "function") if before != "=" => found.extend(function(code, index, index + 1)),
            (_, before) if before != "." => found.extend(assigned(code, index)),
            _ => {}
        }
    }
    // Before classes, a function made objects.
    for function in found.iter_mut().filter(|function| function.class.is_none()) {
        if code.contain(code.everything(), &[&function.name, ".", "prototype", "."]) {
            (function.class, function.is_constructor) = (Some(function.name.clone()), true);
        }
    }
    found
}

/// A function that is assigned to the name at `index`.
fn assigned(code: &Tokens<'_>, index: usize) -> Option<Function> {
    // In `f = function g(x)`, the parameters follow the second name.
    let words = if code.text(index + 2) == "function" {
        1 + usize::from(is_name(code.text(index + 3)))
    } else {
        0
    };
    (code.text(index + 1) == "=").then(|| function(code, index, index + 2 + words))?
}

/// `start` is the `(` of the parameters, the `<` before that, or the only parameter of an arrow function.
fn function(code: &Tokens<'_>, name: usize, mut start: usize) -> Option<Function> {
    if code.text(start) == "<" {
        let on_line = code
            .outer(start..code.all.len())
            .take(MAX_TYPE_TOKENS)
            .take_while(|&at| code.text(at) != ";");
        start = on_line.into_iter().find(|&at| code.are(at, &[">", "("]))? + 1;
    }
    let has_brackets = code.text(start) == "(";
    let mut result = code.closing(start) + 1..code.closing(start) + 1;
    if has_brackets && code.text(result.start) == ":" {
        // A brace opens the body unless a type must still follow.
        let is_end = |&at: &usize| match code.text(at) {
            "{" => !matches!(code.before(at, 1), ":" | "|" | "&" | "<" | ","),
            word => word == ";" || code.are(at, &["=", ">"]),
        };
        result.end = code.outer(result.start..code.all.len()).take(MAX_TYPE_TOKENS).find(is_end)?;
    }
    let is_arrow = code.are(result.end, &["=", ">"]);
    let body = result.end + if is_arrow { 2 } else { 0 };
    let has_block = code.text(body) == "{";
    if !is_name(code.text(name)) || !(is_arrow || (has_brackets && has_block)) {
        return None;
    }
    let ends_expression = |&at: &usize| code.text(at) == ";" || code.indent(at) == Some(0);
    let end = match has_block {
        true => code.closing(body) + 1,
        false => {
            code.outer(body..code.all.len()).skip(1).find(ends_expression).unwrap_or(code.all.len())
        }
    };
    let first = if code.before(name, 2) == "prototype" { name - 4 } else { name.saturating_sub(1) };
    let comment = [code.gap_before(first), code.gap_before(name)].concat();
    let documented =
        comment.split_once("@return").and_then(|(_, rest)| Some(rest.split_once('}')?.0));
    let result =
        Some(code.source_of(result)).filter(|declared| !declared.is_empty()).or(documented);
    let mut parts =
        code.split_at_commas(if has_brackets { code.inside(start) } else { start..start + 1 });
    let takes_more = parts.pop_if(|last| code.text(last.start) == ".").is_some();
    Some(Function {
        name: code.text(name).into(),
        parameters: parts.into_iter().map(|part| parameter(code, part, &comment)).collect(),
        takes_more,
        returns_truth: result
            .is_some_and(|kind| kind.trim_start_matches([':', '{', ' ', 's']) == "boolean"),
        returns_nothing: match result {
            Some(kind) => {
                !kind.contains('|') && (kind.ends_with("void") || kind.ends_with("undefined"))
            }
            None => has_block && !returns_value(code, code.inside(body)),
        },
        tokens: name..end,
        ..Function::default()
    })
}

fn parameter(code: &Tokens<'_>, part: Stretch, comment: &str) -> Parameter {
    let is_default = |&at: &usize| code.text(at) == "=" && code.text(at + 1) != ">";
    let end = code.outer(part.clone()).find(is_default).unwrap_or(part.end);
    let colon = code.outer(part.start..end).find(|&at| code.text(at) == ":");
    let is_optional = colon.is_some_and(|colon| code.before(colon, 1) == "?");
    let name = colon
        .map_or(code.text(part.start), |colon| code.before(colon, 1 + usize::from(is_optional)));
    let declared = colon.map(|colon| Type::parse(&code.words(colon + 1..end), code));
    // JSDoc gives types as `@param {number[]} nums`.
    let documented = comment.split("@param").skip(1).find_map(|line| {
        let (kind, rest) = line.trim_start().strip_prefix('{')?.split_once('}')?;
        (rest.split_whitespace().next() == Some(name)).then_some(kind)
    });
    Parameter {
        name: name.into(),
        declaration: code.source_of(part.start..end).into(),
        kind: declared
            .or(documented.map(|text| Type::parse_text(text, code)))
            .unwrap_or(Type::Unknown),
        has_default: end < part.end || is_optional,
        example: None,
    }
}

/// Whether `block` returns a value, outside the functions that it defines.
fn returns_value(code: &Tokens<'_>, block: Stretch) -> bool {
    let mut index = block.start;
    while index < block.end {
        let ends_at = |index| code.indent(index).is_some() || matches!(code.text(index), ";" | "}");
        let has_value = !(ends_at(index + 1)
            || (matches!(code.text(index + 1), "null" | "undefined") && ends_at(index + 2)));
        match code.text(index) {
            "return" if has_value => return true,
            "function" => {
                index = code
                    .outer(index..block.end)
                    .find(|&at| code.text(at) == "{")
                    .map_or(index, |at| code.closing(at))
            }
            "=" if code.are(index + 1, &[">", "{"]) => index = code.closing(index + 2),
            _ => {}
        }
        index += 1;
    }
    false
}
