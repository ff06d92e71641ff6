//! Reading Go.

use super::Go;
use crate::outline::lexer::{Stretch, enclosed_length, is_name};
use crate::outline::{
    Container, Edit, Function, Literal, Outline, Parameter, Spelling, Syntax, Tokens, Type,
};
use puzzlewise_text::Diagnostic;

const READS: [&str; 4] = ["Stdin", "Scan", "Scanf", "Scanln"];

/// LeetCode has these from github.com/emirpasic/gods.
#[rustfmt::skip]
const OTHER_PACKAGES: [&str; 15] = [
    "arraylist", "arrayqueue", "arraystack", "avltree", "binaryheap", "doublylinkedlist", "hashmap", "hashset",
    "linkedhashmap", "linkedlistqueue", "linkedliststack", "priorityqueue", "redblacktree", "treemap", "treeset",
];

/// No list is nested deeper.
const MAX_TYPE_WORDS: usize = 40;

const SPELLING: Spelling = Spelling {
    null: "nil",
    has_characters: true,
    brackets: |_| ["{", "}"],
    array_prefix: |declaration| declaration.split_once(' ').map_or("", |(_, kind)| kind).into(),
    ..Spelling::JSON
};

impl Syntax for Go {
    fn special_token_length(&self, text: &str, _: &str) -> Option<usize> {
        enclosed_length(text, "`", "`")
    }

    fn can_vary_literals(&self) -> bool {
        false
    }

    fn functions(&self, code: &Tokens<'_>) -> Vec<Function> {
        let starts = code
            .outer(code.everything())
            .filter(|&at| code.text(at) == "func" && code.indent(at).is_some());
        starts.filter_map(|start| function(code, start)).collect()
    }

    fn reads_input(&self, outline: &Outline<'_>) -> bool {
        outline.main.is_some() && READS.iter().any(|name| outline.mentions(&[name]))
    }

    fn obstacle(&self, outline: &Outline<'_>) -> Option<Diagnostic> {
        let is_made = |at: usize| {
            outline.code.text(at + 1) == "." && outline.code.text(at + 2).starts_with("New")
        };
        let name = OTHER_PACKAGES
            .iter()
            .find(|name| outline.code.places(name, outline.code.everything()).any(is_made))?;
        Some(Diagnostic::new(format!(
            "needs the package `{name}`, which LeetCode has and Go does not"
        )))
    }

    fn printing(&self) -> &'static str {
        "fmt . Print|fmt . Println|fmt . Printf|os . Stdout"
    }

    fn is_leetcodes(&self, code: &Tokens<'_>, _: &Function) -> bool {
        !code.contain(code.everything(), &["func", "main"])
    }

    fn holds_character(&self, character: &str) -> bool {
        character.is_ascii()
    }

    /// The caller has the `main`, and adds the line for the package.
    fn edits(&self, Outline { code, main, .. }: &Outline<'_>, _: &[Literal]) -> Vec<Edit> {
        let package = code.all.get(1).filter(|_| code.text(0) == "package");
        let package = package.map(|name| (code.all[0].start..name.span().end, String::new()));
        let main =
            main.as_ref().map(|main| (code.all[main.tokens.start].span(), super::OWN_MAIN.into()));
        package.into_iter().chain(main).collect()
    }

    fn spelling(&self) -> &'static Spelling {
        &SPELLING
    }
}

/// `start` is the word `func`.
fn function(code: &Tokens<'_>, start: usize) -> Option<Function> {
    let receiver = (code.text(start + 1) == "(").then(|| code.inside(start + 1));
    let name = receiver.as_ref().map_or(start + 1, |receiver| receiver.end + 1);
    let open = if code.text(name + 1) == "[" { code.closing(name + 1) + 1 } else { name + 1 };
    if !is_name(code.text(name)) || code.text(open) != "(" {
        return None;
    }
    let is_body =
        |&at: &usize| code.text(at) == "{" && !matches!(code.before(at, 1), "interface" | "struct");
    let body = code.outer(code.closing(open) + 1..code.all.len()).find(is_body)?;
    let last_name = |stretch: Stretch| {
        stretch.map(|at| code.text(at)).rfind(|word| is_name(word)).map(String::from)
    };
    let result = last_name(code.closing(open) + 1..body);
    // LeetCode calls it `Constructor`, and other code `NewStack`.
    let is_constructor = receiver.is_none()
        && result.as_ref().is_some_and(|class| {
            code.text(name) == "Constructor" || code.text(name) == format!("New{class}")
        });
    Some(Function {
        name: code.text(name).into(),
        returns_nothing: body == code.closing(open) + 1,
        class: if is_constructor { result } else { receiver.and_then(last_name) },
        is_constructor,
        parameters: parameters(code, code.inside(open)),
        tokens: name..code.closing(body) + 1,
        ..Function::default()
    })
}

/// In `a, b int`, a name without a type has that of the next.
fn parameters(code: &Tokens<'_>, list: Stretch) -> Vec<Parameter> {
    let mut kind = 0..0;
    let parameter = |part: Stretch| {
        if part.len() > 1 {
            kind = part.start + 1..part.end;
        }
        let (name, words) = (code.text(part.start), code.words(kind.clone()));
        Parameter::new(name, &format!("{name} {}", code.source_of(kind.clone())), read_type(&words))
    };
    let last_first = Vec::from_iter(code.split_at_commas(list).into_iter().rev().map(parameter));
    last_first.into_iter().rev().collect()
}

fn read_type(words: &[&str]) -> Type {
    match *words {
        _ if words.len() > MAX_TYPE_WORDS => Type::Unsupported,
        ["[", "]", ref item @ ..] => Type::list(Container::Array(None), read_type(item)),
        ["[", length, "]", ref item @ ..] => {
            Type::list(Container::Array(length.parse().ok()), read_type(item))
        }
        ["*", "ListNode"] => Type::list(Container::Linked, Type::Unknown),
        ["*", "TreeNode"] => Type::list(Container::Tree, Type::Unknown),
        ["byte" | "rune"] => Type::Character,
        ["string"] => Type::Text,
        ["bool"] => Type::Boolean,
        ["float32" | "float64"] => Type::Decimal,
        [name] if let Some(bits) = name.trim_start_matches('u').strip_prefix("int") => {
            let bits = if bits.is_empty() { Ok(64) } else { bits.parse() };
            bits.map_or(Type::Unsupported, |bits| Type::Integer {
                bits,
                is_signed: !name.starts_with('u'),
            })
        }
        _ => Type::Unsupported,
    }
}
