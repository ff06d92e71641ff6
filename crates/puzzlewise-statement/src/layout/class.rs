//! LeetCode's style for a class: the examples list its operations, and the story declares them.

use puzzlewise_shape::arguments_in;
use puzzlewise_text::Diagnostic;
use serde_json::Value as Json;

use super::call::Builder;
use crate::Signature;
use crate::document::Document;
use crate::formula::Id;
use crate::model::{Item, Kind, Model, Repeat};

const MAX_METHODS: usize = 32;

/// `None` if the examples are of no class.
pub fn read(document: &Document) -> Option<Result<Model, Diagnostic>> {
    let (mut calls, mut counts) = (Vec::<(String, Vec<Json>)>::new(), Vec::new());
    for sample in &document.samples {
        let arguments = arguments_in(&sample.input)?.ok()?;
        let [(None, Json::Array(names)), (None, Json::Array(lists))] = &arguments[..] else {
            return None;
        };
        counts.push(names.len().checked_sub(1)?.to_string());
        for (name, list) in names.iter().zip(lists) {
            calls.push((name.as_str()?.into(), list.as_array()?.clone()));
        }
    }
    (!calls.is_empty()).then(|| build(document, &calls, counts))
}

fn build(
    document: &Document,
    calls: &[(String, Vec<Json>)],
    counts: Vec<String>,
) -> Result<Model, Diagnostic> {
    let signature = Signature::default();
    let mut builder = Builder::new(document, &signature);
    let declaration = regex!(r"^(?:[\w\[\]<>, ]+ )?(\w+)\(([\w\[\]<>, ]*)\)");
    let declared =
        Vec::from_iter(document.story.iter().filter_map(|line| declaration.captures(&line.text)));
    let mut methods = Vec::<&str>::new();
    for (name, _) in calls {
        methods.extend(
            (!methods.contains(&&**name) && methods.len() < MAX_METHODS).then_some(&**name),
        );
    }
    let (mut forms, mut constructor) = (Vec::<Vec<Id>>::new(), Vec::new());
    for method in methods {
        let own =
            Vec::from_iter(calls.iter().filter(|(name, _)| name == method).map(|(_, list)| list));
        let parameters = declared
            .iter()
            .find(|it| it[1] == *method)
            .map_or("", |it| it.get(2).map_or("", |it| it.as_str()));
        let names =
            Vec::from_iter(parameters.split(',').filter_map(|it| it.split_whitespace().last()));
        let mut form =
            vec![builder.model.add(&format!("{method}_call"), Kind::Literal(method.into()))];
        for place in 0..own[0].len().min(MAX_METHODS) {
            let (name, values) = (
                *names.get(place).unwrap_or(&"x"),
                Vec::from_iter(own.iter().filter_map(|it| it.get(place))),
            );
            let id = builder.model.add(name, Kind::Integer);
            if method == calls[0].0 {
                constructor.push(builder.parameter(id, name, &values)?);
            } else {
                builder.field(id, name, &values)?;
                form.push(id);
            }
        }
        forms.extend((method != calls[0].0).then_some(form));
    }
    let mut model = builder.model;
    let count = model.add("calls", Kind::Size { of: None });
    model[count].kind = Kind::Size { of: forms.first().map(|form| form[0]) };
    model[count].seen = counts;
    model.call("calls.length", count);
    model.items.extend(constructor);
    model.items.push(Item::Repeat(Repeat {
        count,
        first: 0,
        body: vec![Item::Either(forms)],
        is_tests: false,
    }));
    Ok(model)
}
