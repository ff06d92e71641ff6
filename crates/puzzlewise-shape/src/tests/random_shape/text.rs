//! A model as the text of a shape.

use crate::tests::model::{
    Condition, Expression, Field, Name, Size, Statement, Sum, Values, tenths,
};

pub fn block_text(statements: &[Statement], sums: &[Sum]) -> String {
    let braced = |body| format!("{{\n{}}}", block_text(body, sums));
    let line = |fields: &[Field]| Vec::from_iter(fields.iter().map(field_text)).join(", ");
    let statement = |statement| match statement {
        &Statement::Sum(index) => {
            let factors = Vec::from_iter(sums[index].factors.iter().map(name_text));
            format!("sum {} <= {}", factors.join(" * "), text(&sums[index].limit))
        }
        Statement::Line(fields) => line(fields),
        Statement::Hidden(fields) => format!("hidden {}", line(fields)),
        Statement::Require(condition, _) | Statement::RequireOfPairs(condition) => {
            format!("require {}", condition_text(condition))
        }
        Statement::Repeat { counter, bounds, is_open, is_distinct, body, .. } => {
            let turns = match counter {
                Some(counter) => format!("{} in {}", counter.text, range_text(bounds)),
                None if *is_open => range_text(bounds),
                None => text(&bounds[1]),
            };
            format!(
                "repeat {turns}{} {}",
                if *is_distinct { " distinct" } else { "" },
                braced(body)
            )
        }
        Statement::Either(forms) => {
            format!("either {}", Vec::from_iter(forms.iter().map(|form| braced(form))).join(" or "))
        }
        Statement::Graph { vertices, edges, rules, fields } => {
            let head = match edges {
                Some(edges) => {
                    format!("graph {} ({}) {}", text(vertices), text(edges), rules.join(" "))
                }
                None => format!("tree {} {}", text(vertices), rules[2..].join(" ")),
            };
            if fields.is_empty() { head } else { format!("{head}, {}", line(fields)) }
        }
    };
    statements.iter().map(|each| statement(each) + "\n").collect()
}

fn field_text(field: &Field) -> String {
    let size = match &field.size {
        Size::One => String::new(),
        Size::List(length) => format!("[{}]", text(length)),
        Size::Unwritten(bounds) => format!("[{}]", range_text(bounds)),
        Size::Counted(counter, bounds) => format!("[{} in {}]", counter.text, range_text(bounds)),
        Size::Grid([rows, columns]) => format!("[{}][{}]", text(rows), text(columns)),
    };
    let values = match &field.values {
        Values::Range(bounds) => range_text(bounds),
        Values::Words(words) if words.len() == 1 && size.is_empty() => {
            return format!("'{}'", words[0]);
        }
        Values::Words(words) => format!("{}|{}", words.join("|"), words[0]),
        Values::Tenths([low, high]) => format!("{}..{} decimals 1", tenths(*low), tenths(*high)),
        Values::OneOfList(Name { text, .. }) | Values::OneOfTurns(text) => {
            match field.qualifiers.contains(&"taken") {
                true => format!("taken from {text}"),
                false => format!("one of {text}"),
            }
        }
        Values::Pattern(pattern, _) => format!("/{pattern}/"),
        Values::Characters { set: "()x", .. } => "'()'".into(),
        Values::Characters { set, once: "" } => format!("'{set}'"),
        Values::Characters { set, once } => format!("'{set}' once '{once}'"),
    };
    format!(
        "{}{size}: {values} {}",
        field.name.text,
        field.qualifiers.join(" ").replace("taken", "")
    )
}

fn condition_text(condition: &Condition) -> String {
    match condition {
        Condition::Compare(sign, [a, b]) => format!("{} {sign} {}", text(a), text(b)),
        Condition::Prime(value) => format!("prime({})", text(value)),
        Condition::Not(inner) => format!("not {}", condition_text(inner)),
        Condition::Joined(word, parts) => {
            format!("({})", parts.each_ref().map(condition_text).join(&format!(" {word} ")))
        }
    }
}

fn range_text([low, high]: &[Expression; 2]) -> String {
    format!("{}..{}", text(low), text(high))
}

fn name_text(name: &Name) -> String {
    if name.is_length { format!("len({})", name.text) } else { name.text.clone() }
}

fn text(expression: &Expression) -> String {
    match expression {
        Expression::Constant(value) => value.to_string(),
        Expression::Field(name) => name_text(name),
        Expression::Previous(name, first) => format!("prev({name}, {})", text(first)),
        Expression::Earlier(inner) => format!("earlier({})", text(inner)),
        Expression::Probe("at", list, place) => format!("{}[{}]", list.text, text(place)),
        Expression::Probe("count", list, value) => format!("count({}, {})", list.text, text(value)),
        Expression::Probe(query, list, _) => format!("{query}({})", list.text),
        Expression::Apply(operator, operands) => match (*operator, operands.each_ref().map(text)) {
            ("abs", [a, b]) => format!("abs({a} - {b})"),
            ("min" | "max" | "gcd", [a, b]) => format!("{operator}({a}, {b})"),
            (_, [a, b]) => format!("({a} {operator} {b})"),
        },
    }
}
