//! The forms of a query, such as `1 l r` and `add x`.

use crate::formula::{Id, Token, tokens};
use crate::model::{Kind, Model};

/// Adds the variables of `text`, if it is a fixed word and then names.
pub fn read(model: &mut Model, text: &str) -> Option<Vec<Id>> {
    let words = tokens(text);
    let (first, rest) = words.split_first()?;
    let literal = match first {
        Token::Number(text) | Token::Quoted(text) | Token::Sign(text) => *text,
        name => name.word(),
    };
    let is_short = |token: &Token<'_>| matches!(token, Token::Name(name) if name.base.len() <= 3);
    if literal.is_empty() || literal.contains([' ', '"']) || !rest.iter().all(is_short) {
        return None;
    }
    let mut form = vec![model.add("form", Kind::Literal(literal.into()))];
    for token in rest {
        let Token::Name(name) = token else { continue };
        form.push(model.add(&crate::model::stem(name), Kind::Integer));
        model.name(name, form[form.len() - 1]);
    }
    Some(form)
}
