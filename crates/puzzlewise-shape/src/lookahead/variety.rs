//! How many different turns a repeat can have, at most. Counts saturate.

use crate::rules::Domains;
use crate::syntax::{Field, Grammar, Item, Key, Shape};

const COUNTLESS: i128 = i128::MAX;

/// `domains` has bounds on every field of `items`.
pub fn variety(shape: &Shape, items: &[Item], key: &Key, domains: &Domains) -> i128 {
    let of_item = |item: &Item| match item {
        Item::Field(id) if key.includes(Some(*id)) => field_variety(&shape.fields[*id], domains),
        Item::Field(_) | Item::Rule(_) => 1,
        _ if !key.includes(None) => 1,
        Item::Either(forms) => {
            let of_form = |form: &Vec<Item>| variety(shape, form, key, domains);
            forms.iter().map(of_form).fold(0, i128::saturating_add)
        }
        Item::Repeat(_) | Item::Edges(_) => COUNTLESS,
    };
    items.iter().map(of_item).fold(1, i128::saturating_mul)
}

fn field_variety(field: &Field, domains: &Domains) -> i128 {
    if let Some(Grammar::Pattern(automaton)) = field.grammar() {
        let count = automaton.string_count();
        return if count == u64::MAX { COUNTLESS } else { count.into() };
    }
    let Some((rows, columns)) = domains.dimensions(field, None) else { return 0 };
    if field.is_binary_tree() || rows.0 != rows.1 {
        return COUNTLESS;
    }
    let (low, high) = domains.values(field);
    let choices = (high - low + 1).max(0).saturating_add(field.once_count() as i128);
    if choices < 2 {
        return columns.1 - columns.0 + 1;
    }
    let of_length = |columns: i128| {
        choices.saturating_pow(columns.saturating_mul(rows.1).try_into().unwrap_or(u32::MAX))
    };
    // No more lengths are needed to saturate.
    (columns.0..=columns.1).rev().take(128).map(of_length).fold(0, i128::saturating_add)
}
