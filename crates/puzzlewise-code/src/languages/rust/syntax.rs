//! Reading Rust.

use super::Rust;
use crate::outline::lexer::{Stretch, enclosed_length, is_name};
use crate::outline::{
    Container, Edit, Function, Literal, Outline, Parameter, Spelling, Syntax, Tokens, Type,
};

/// No list is nested deeper.
const MAX_TYPE_WORDS: usize = 60;

const SPELLING: Spelling = Spelling {
    null: "None",
    has_characters: true,
    brackets: |container| match container {
        Container::Tuple => ["(", ")"],
        Container::Sequence => ["vec![", "]"],
        _ => ["[", "]"],
    },
    ..Spelling::JSON
};

impl Syntax for Rust {
    fn special_token_length(&self, text: &str, _: &str) -> Option<usize> {
        // The mark of a lifetime opens no quote.
        let lifetime = text
            .strip_prefix('\'')
            .filter(|rest| is_name(rest) && rest.chars().nth(1) != Some('\''));
        lifetime
            .map(|_| 1)
            .or(enclosed_length(text, "r#\"", "\"#"))
            .or(enclosed_length(text, "r\"", "\""))
    }

    fn can_vary_literals(&self) -> bool {
        false
    }

    /// Those at the top of the file, and in its `impl` blocks that are for no trait.
    fn functions(&self, code: &Tokens<'_>) -> Vec<Function> {
        let in_block = |block: Stretch, class: Option<&str>| {
            let starts = code.outer(block).filter(|&at| code.text(at) == "fn");
            Vec::from_iter(starts.filter_map(|start| function(code, start, class)))
        };
        let mut found = in_block(code.everything(), None);
        for start in code.outer(code.everything()).filter(|&at| code.text(at) == "impl") {
            if is_name(code.text(start + 1))
                && code.text(start + 2) == "{"
                && code.before(start, 1) != ">"
            {
                found.extend(in_block(code.inside(start + 2), Some(code.text(start + 1))));
            }
        }
        found.sort_by_key(|function| function.tokens.start);
        found
    }

    fn reads_input(&self, outline: &Outline<'_>) -> bool {
        // A macro or a module of the user's may read for it, so only an example shows that it does not.
        outline.main.is_some()
            && (outline.mentions(&["stdin"])
                || outline.mentions(&["mod"])
                || outline.functions.is_empty())
    }

    fn printing(&self) -> &'static str {
        "println !|print !|stdout"
    }

    /// The caller has the `main`.
    fn edits(&self, Outline { code, main, .. }: &Outline<'_>, _: &[Literal]) -> Vec<Edit> {
        Vec::from_iter(
            main.as_ref().map(|main| (code.all[main.tokens.start].span(), super::OWN_MAIN.into())),
        )
    }

    fn spelling(&self) -> &'static Spelling {
        &SPELLING
    }
}

/// `start` is the word `fn`.
fn function(code: &Tokens<'_>, start: usize, class: Option<&str>) -> Option<Function> {
    let rest = || code.outer(start..code.all.len()).take_while(|&at| code.text(at) != ";");
    let (open, body) =
        (rest().find(|&at| code.text(at) == "(")?, rest().find(|&at| code.text(at) == "{")?);
    let parts = code.split_at_commas(code.inside(open)).into_iter();
    let name = code.text(start + 1);
    is_name(name).then(|| Function {
        name: name.into(),
        class: class.map(String::from),
        is_private: class == Some("Solution")
            && !matches!(code.before(start, 1), "pub" | ")" | "unsafe"),
        is_constructor: class.is_some() && name == "new",
        parameters: parts.filter_map(|part| parameter(code, part)).collect(),
        returns_nothing: matches!(
            code.words(code.closing(open) + 1..body)[..],
            [] | ["-", ">", "(", ")"]
        ),
        tokens: start + 1..code.closing(body) + 1,
        ..Function::default()
    })
}

/// `None` for `self`.
fn parameter(code: &Tokens<'_>, part: Stretch) -> Option<Parameter> {
    let colon = code
        .outer(part.clone())
        .find(|&at| code.text(at) == ":" && code.before(at, 1) != "self")?;
    let kind = read_type(&code.words(colon + 1..part.end));
    Some(Parameter::new(code.before(colon, 1), code.source_of(part), kind))
}

pub fn takes_self(code: &Tokens<'_>, function: &Function) -> bool {
    let open = function.tokens.clone().find(|&at| code.text(at) == "(").unwrap_or_default();
    code.contain(code.inside(open), &["self"])
}

fn read_type(words: &[&str]) -> Type {
    match *words {
        _ if words.len() > MAX_TYPE_WORDS => Type::Unsupported,
        ["&" | "mut", ref rest @ ..] | ["'", _, ref rest @ ..] => read_type(rest),
        ["Option", "<", "Box", "<", "ListNode", ">", ">"] => {
            Type::list(Container::Linked, Type::Unknown)
        }
        ["Option", "<", "Rc", "<", "RefCell", "<", "TreeNode", ">", ">", ">"] => {
            Type::list(Container::Tree, Type::Unknown)
        }
        ["[", ref item @ .., ";", length, "]"] => {
            Type::list(Container::Array(length.parse().ok()), read_type(item))
        }
        ["Vec", "<", ref item @ .., ">"] | ["[", ref item @ .., "]"] => {
            Type::list(Container::Sequence, read_type(item))
        }
        ["(", first, ",", second, ")"] if first == second => {
            Type::list(Container::Tuple, read_type(&[first]))
        }
        ["String" | "str"] => Type::Text,
        ["char"] => Type::Character,
        ["bool"] => Type::Boolean,
        ["f32" | "f64"] => Type::Decimal,
        [name] if let Some(bits) = name.strip_prefix(['i', 'u']) => {
            let bits = if bits == "size" { Ok(64) } else { bits.parse() };
            bits.map_or(Type::Unsupported, |bits| Type::Integer {
                bits,
                is_signed: name.starts_with('i'),
            })
        }
        _ => Type::Unsupported,
    }
}
