//! The ways in which LeetCode writes the arguments of a call.

use puzzlewise_text::Diagnostic;
use serde_json::{Deserializer, Value as Json};

/// An argument, and its name if the text has that.
pub type Given = (Option<String>, Json);

/// Reads `nums = [1,2], k = 3`, or one JSON value to a line. `None` if `text` is neither.
pub fn arguments_in(text: &str) -> Option<Result<Vec<Given>, Diagnostic>> {
    let mut rest = text.trim_start();
    rest =
        rest.strip_prefix("Input").map_or(rest, |after| after.trim_start_matches(':').trim_start());
    let mut all = Vec::<Given>::new();
    while !rest.is_empty() {
        let name =
            rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        let after_name = rest[name.len()..]
            .trim_start()
            .strip_prefix('=')
            .filter(|_| name.starts_with(char::is_alphabetic));
        rest = after_name.unwrap_or(rest).trim_start();
        let mut values = Deserializer::from_str(rest).into_iter::<Json>();
        let value = match values.next() {
            Some(Ok(value)) => value,
            _ if after_name.is_none() => return None,
            _ => {
                let place = text.len() - rest.len();
                let error =
                    Diagnostic::at(place..place, format!("the value of `{name}` is not JSON"));
                return Some(Err(
                    error.help("write a list as [1,2], and a string in double quotes")
                ));
            }
        };
        all.push((after_name.map(|_| name.into()), value));
        let after = rest[values.byte_offset()..].trim_start_matches([' ', '\t', '\r']);
        // Numbers with spaces between them are a line of an ordinary input.
        rest = after.strip_prefix([',', '\n']).or(after.is_empty().then_some(after))?.trim_start();
    }
    (!all.is_empty()).then_some(Ok(all))
}

/// `["Stack", "push"]` and `[[], [1]]` as the constructor's arguments, and then a list of turns.
pub fn as_turns(given: &[Given]) -> Option<Vec<Given>> {
    let [(_, Json::Array(names)), (_, Json::Array(lists))] = given else { return None };
    let turn = |(name, list): (&Json, &Json)| {
        Some([std::slice::from_ref(name), list.as_array()?].concat())
    };
    let mut turns = names.iter().zip(lists).map(turn).collect::<Option<Vec<_>>>()?.into_iter();
    let constructor =
        turns.next().filter(|_| names.len() == lists.len() && names.iter().all(Json::is_string))?;
    let values = constructor.into_iter().skip(1).chain([Json::from_iter(turns)]);
    Some(values.map(|value| (None, value)).collect())
}
