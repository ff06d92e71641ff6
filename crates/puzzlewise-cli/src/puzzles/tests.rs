//! Every puzzle of the table, held to the same checks.

use anyhow::Result;
use clap::{Arg, ArgAction, Command};

use super::entry::Solved;
use super::{Entry, Form, TABLE};
use crate::input::Input;
use crate::text::Source;

/// Solves as `solve ID ARGUMENTS...` would, with `file` for standard input.
pub fn solve(entry: &Entry, arguments: &[&str], file: &[u8]) -> Result<Box<dyn Solved>> {
    let values = Arg::new("values").action(ArgAction::Append).allow_negative_numbers(true);
    let judge = Arg::new("judge").long("judge").action(ArgAction::SetTrue);
    let command =
        (entry.add_options)(Command::new("solve").no_binary_name(true)).args([values, judge]);
    let matches = command.try_get_matches_from(arguments)?;
    let input = match matches.get_many::<String>("values") {
        Some(values) => Input::from_values(values.cloned().collect()),
        None => Input::from_source(Source::decode("file", file.into())?),
    };
    entry.solve(input, if matches.get_flag("judge") { Form::Judge } else { Form::Typed }, &matches)
}

#[test]
fn every_example_gives_its_answer() {
    for entry in &TABLE {
        let about = entry.about;
        assert!(!about.examples.is_empty() && !about.judge_examples.is_empty(), "{}", about.id);
        for (arguments, answer) in about.examples {
            let solved = solve(entry, arguments, b"").unwrap();
            assert_eq!(solved.answer().text(Form::Typed), *answer, "{} {arguments:?}", about.id);
        }
        for (input, answer) in about.judge_examples {
            let solved = solve(entry, &["--judge"], input.as_bytes()).unwrap();
            assert_eq!(solved.answer().text(Form::Judge), *answer, "{} {input:?}", about.id);
        }
    }
}

#[test]
fn a_judge_form_refuses_a_value_too_many_or_too_few() {
    for entry in &TABLE {
        for (input, _) in entry.about.judge_examples {
            let short = input.trim_end().trim_end_matches(|c: char| !c.is_whitespace());
            for text in [short, &format!("{input}1\n"), &format!("{} 1\n", input.trim_end())] {
                assert!(solve(entry, &["--judge"], text.as_bytes()).is_err(), "{text:?}");
            }
        }
    }
}

#[test]
fn a_mistyped_id_gets_a_suggestion() {
    for entry in &TABLE {
        let id = entry.about.id;
        assert!(super::find(&id.to_uppercase().replace('-', "_")).is_ok());
        assert!(super::unknown(&id[..id.len() - 1]).to_string().contains(&format!("`{id}`")));
    }
}
