//! Sizes that have a name, or that follow from others.

use crate::formula::{Comparison, Expr, Id, Name, Relation};
use crate::model::{Kind, Model};

/// Adds each count that a sentence names, as in `n == nums.length`, though the input does not hold it.
pub fn name_counts<'a>(model: &mut Model, sentences: impl Iterator<Item = &'a String>) {
    let count = regex!(
        r"(?:^| )([a-zA-Z]\w*) ==? [\w\[\]]+\.length|lengths ([a-z]) and ([a-z])\b|\.length ==? (?:\d \* )?([a-zA-Z])\b|\b(?:size )?([a-z]) [x*] ([a-z])\b|(?:length|size) (?:of )?([b-z])\b|(?:nodes in the \w+ is|with|array of) ([b-z])\b"
    );
    for found in
        Vec::from_iter(sentences.filter(|_| model.is_call).flat_map(|it| count.captures_iter(it)))
    {
        for base in found.iter().skip(1).flatten().map(|it| it.as_str()) {
            if model.find(&Name { base: base.into(), ..Name::default() }).is_none()
                && !["i", "j"].contains(&base)
            {
                let id = model.add(base, Kind::Size { of: None });
                model.call(base, id);
            }
        }
    }
}

/// Makes a definition of `relation` if it gives one for a size, and tells whether it did.
pub fn define_sizes(model: &mut Model, relation: &Relation) -> bool {
    let sides = relation.sides.clone().map(|side| model.expanded(&side));
    let size_in = |side: &Expr| match side {
        Expr::Value(id) => Some((*id, 0)),
        Expr::Operation(sign @ ('+' | '-'), parts) => match &parts[..] {
            [Expr::Value(id), amount] => {
                Some((*id, if *sign == '+' { -amount.integer()? } else { amount.integer()? }))
            }
            _ => None,
        },
        _ => None,
    };
    // A count that has a name of its own, and an earlier size, define the other side.
    let rank = |id: Id| match model[id].kind {
        Kind::Size { of } => Some((of.is_some(), id)),
        _ => None,
    };
    let candidates = [(0, 1), (1, 0)].into_iter().filter_map(|(own, other)| {
        let (id, amount) = size_in(&sides[own])?;
        let is_plain = |it: &Id| *it != id && model[*it].size.is_none() && rank(*it) < rank(id);
        let is_defined = relation.comparison == Comparison::Equal
            && sides[other].variables().iter().all(is_plain);
        is_defined.then_some((rank(id)?, sides[other].clone().plus(amount)))
    });
    let Some(((_, id), definition)) = candidates.max_by_key(|(rank, _)| *rank) else {
        return false;
    };
    model[id].definition = Some(definition);
    true
}
