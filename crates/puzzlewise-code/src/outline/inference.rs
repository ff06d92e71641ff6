//! The types of undeclared parameters, as far as their use shows them.

use std::collections::HashSet;

use super::function::Function;
use super::lexer::{Stretch, Tokens};
use super::types::{Container, Type};

pub fn infer_types(functions: &mut [Function], code: &Tokens<'_>) {
    let names = functions
        .iter()
        .flat_map(|function| &function.parameters)
        .map(|parameter| &*parameter.name);
    let mut grids = HashSet::<String>::from_iter(names.map(String::from));
    grids.retain(|name| sets_cell(code, name));
    for function in functions {
        let (body, mut follows_tree) = (&function.tokens, false);
        for parameter in &mut function.parameters {
            let name = &*parameter.name;
            let is_node = |usual_name, link| {
                has_member(code, body, name, link)
                    || (name == usual_name && code.contain(code.everything(), &[".", link]))
            };
            let is_passed_on = || {
                code.contain(code.closing(body.start + 1) + 1..body.end, &["(", name, ","])
                    && code.contain(body.clone(), &[name, "["])
            };
            if parameter.kind != Type::Unknown {
                // It is declared.
            } else if is_node("head", "next") {
                parameter.kind = Type::list(Container::Linked, Type::Unknown);
            } else if is_node("root", "left")
                || (follows_tree
                    && (matches!(name, "p" | "q") || has_member(code, body, name, "val")))
            {
                parameter.kind = Type::list(Container::Tree, Type::Unknown);
            } else if grids.contains(name) || (!grids.is_empty() && is_passed_on()) {
                // Its rows must be lists, since a string cannot be changed.
                parameter.kind =
                    Type::list(Container::Sequence, Type::list(Container::Sequence, Type::Unknown));
            }
            follows_tree |= parameter.is_list_of(Container::Tree);
        }
    }
}

/// Whether `body` has `name.member`, also after `other = name`.
fn has_member(code: &Tokens<'_>, body: &Stretch, name: &str, member: &str) -> bool {
    let is_copy = |&index: &usize| {
        code.are(index + 1, &["=", name]) && !matches!(code.text(index + 3), "[" | "." | "(")
    };
    let mut names = body.clone().filter(is_copy).map(|index| code.text(index)).chain([name]);
    names.any(|name| code.contain(body.clone(), &[name, ".", member]))
}

/// Whether the file has `name[i][j] = ...`.
fn sets_cell(code: &Tokens<'_>, name: &str) -> bool {
    code.places(name, code.everything()).any(|index| {
        let column = code.closing(index + 1) + 1;
        let after = code.closing(column) + 1;
        code.are(index, &[name, "["])
            && code.text(column) == "["
            && code.text(after) == "="
            && code.text(after + 1) != "="
    })
}
