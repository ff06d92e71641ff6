//! Every puzzle of the table, held to the same checks.

use puzzlewise_text::Source;

use crate::input::Input;
use crate::render::{Board, Emphasis, Picture, Scene};
use crate::{Entry, Form, OptionValues, Solved, TABLE};

/// Solves as `solve ID ARGUMENTS...` would, with `file` for standard input. An error is rendered.
pub fn solve(entry: &Entry, arguments: &[&str], file: &[u8]) -> Result<Box<dyn Solved>, String> {
    let (mut values, mut options, mut form) = (Vec::new(), OptionValues::new(), Form::Typed);
    let mut words = arguments.iter().map(|word| word.to_string());
    while let Some(word) = words.next() {
        match entry.flags.iter().find(|flag| word.strip_prefix("--") == Some(flag.name)) {
            Some(flag) => {
                let value = flag.value_name.map_or("true".into(), |_| words.next().unwrap());
                options.insert(flag.name.into(), value);
            }
            None if word == "--judge" => form = Form::Judge,
            None if word == "--" => values.extend(words.by_ref()),
            None => values.push(word),
        }
    }
    let input = match values.is_empty() {
        true => Input::from_source(Source::decode("file", file.into())),
        false => Input::from_values(values),
    };
    entry.solve(&input, form, &options).map_err(|error| input.source().render(&error))
}

#[test]
fn every_example_gives_its_answer() {
    for entry in &TABLE {
        let about = entry.about;
        assert!(!about.examples.is_empty() && !about.judge_examples.is_empty(), "{}", about.id);
        for example in about.examples {
            let input = Input::from_source(Source::new("example", example.text));
            let solved = entry.solve(&input, Form::Typed, &example.option_values()).unwrap();
            assert_eq!(solved.answer().text(Form::Typed), example.answer, "{}", example.text);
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
        let help = super::unknown(&id[..id.len() - 1]).help.unwrap();
        assert!(help.to_string().contains(&format!("`{id}`")));
    }
}

#[test]
fn the_last_step_gives_the_answer() {
    for entry in &TABLE {
        let (problem, mut followed) = (entry.problem(), 0);
        let drawn = (0..60).map(|seed| {
            let families = problem.families();
            let family = families[seed as usize % families.len()];
            (problem.generate(family, 4 + seed as usize % 30, seed).unwrap().0, Form::Judge)
        });
        for (text, form) in drawn.chain([(entry.lesson.showcase.into(), Form::Typed)]) {
            let input = Input::from_source(puzzlewise_text::Source::new("input", &*text));
            let solved = entry.solve(&input, form, &OptionValues::new()).unwrap();
            assert!(
                form == Form::Judge || (solved.steps().is_some() && solved.editor().is_some()),
                "{text}"
            );
            let Some(steps) = solved.steps() else { continue };
            steps.iter().for_each(|step| assert!(step.to_figure(300.0).svg.starts_with("<svg")));
            let (answer, last) =
                (solved.answer().text(Form::Typed), &steps[steps.len() - 1].caption);
            assert!(
                answer == "-1"
                    || format!("{last} ")
                        .replace(['.', ','], " ")
                        .contains(&format!("{} ", answer.replace(',', " "))),
                "{text}: {last}"
            );
            followed += 1;
        }
        assert!(followed > 5, "{}", entry.about.id);
    }
}

#[test]
fn the_search_in_the_steps_finds_the_cheapest_total() {
    let entry = crate::find("min-cost-path").unwrap();
    for (moves, pricing) in
        [("4", "cells"), ("8", "entered"), ("right-down", "cells"), ("4", "distance")]
    {
        let arguments = ["--moves", moves, "--pricing", pricing, entry.lesson.showcase];
        let solved = solve(entry, &arguments, &[]).unwrap();
        let (steps, total) = (solved.steps().unwrap(), solved.answer().text(Form::Typed));
        let at_end = &steps[steps.len() - 2].caption;
        assert!(
            at_end.contains(&format!("total, {}. ", total.trim_end_matches(".0"))),
            "{total}: {at_end}"
        );
    }
}

#[test]
fn steps_and_explanations_know_the_knight() {
    let arguments = ["--moves", "16", "--pricing", "distance", "1 2 3\n1 2 3"];
    let solved = solve(crate::find("min-cost-path").unwrap(), &arguments, &[]).unwrap();
    assert!(solved.steps().unwrap().iter().any(|it| {
        it.caption.contains("about 4.472. So that total is final. This cell is the end.")
    }));
    let mut page = crate::render::Page::default();
    solved.explain(&mut page);
    assert!(page.text().contains("√5 × (1 + 2 + 2 + 3) / 4"));
}

#[test]
fn steps_and_explanations_obey_each_corner_rule() {
    let entry = crate::find("min-cost-path").unwrap();
    for (grid, answers) in [
        ("1 #\n# 1", ["2", "-1", "-1"]),
        ("1 #\n5 1", ["2", "2", "7"]),
        ("1 # 1\n# 1 5\n1 # 1", ["3", "-1", "-1"]),
        ("1 5 #\n5 1 #\n# 5 1", ["3", "3", "8"]),
    ] {
        let rules = [
            ("squeeze", "or diagonally."),
            ("cut", "never between two walls"),
            ("avoid", "never past the corner"),
        ];
        for ((corners, rule), answer) in rules.into_iter().zip(answers) {
            let arguments = ["--moves", "8", "--corners", corners, grid];
            let solved = solve(entry, &arguments, &[]).unwrap();
            assert_eq!(solved.answer().text(Form::Typed), answer, "{corners}: {grid}");

            let steps = solved.steps().unwrap();
            let at_end = steps.iter().find(|step| step.caption.ends_with("is the end."));
            assert_eq!(at_end.is_none(), answer == "-1", "{corners}: {grid}");
            assert!(at_end.is_none_or(|step| step.caption.contains(&format!("total, {answer}. "))));

            let mut page = crate::render::Page::default();
            solved.explain(&mut page);
            let text = page.text().replace('\n', " ");
            assert!(text.contains(rule) && !text.contains("crossing a wall"), "{text}");
        }
    }
}

#[test]
fn decimals_add_up_as_on_paper() {
    let entry = crate::find("min-cost-path").unwrap();
    for (grid, pricing, total) in [
        ("0.1 0.2\n0.7 0.3", "cells", "0.6"),
        ("0.1 0.2\n0.7 0.3", "distance", "0.4"),
        ("1234.1 0.02 0.003", "cells", "1234.123"),
        ("0.1 0.1 0.1 0.1 0.1 0.1 0.1 0.1", "entered", "0.7"),
    ] {
        let solved = solve(entry, &["--pricing", pricing, grid], &[]).unwrap();
        assert_eq!(solved.answer().text(Form::Typed), total);
        let steps = solved.steps().unwrap();
        assert!(steps[steps.len() - 2].caption.contains(&format!("total, {total}. ")), "{grid}");
    }
}

/// What `read` finds on the board of each step.
fn on_boards<T>(id: &str, text: &str, read: impl Fn(&Board<'_>) -> T) -> Vec<T> {
    let solved = solve(crate::find(id).unwrap(), &[text], &[]).unwrap();
    let on_board = |step: &Picture<'_>| match &step.scene {
        Scene::Board(board) => read(board),
        _ => panic!("{id} has no board"),
    };
    solved.steps().unwrap().iter().map(on_board).collect()
}

#[test]
fn a_step_lights_only_the_diagonal_that_it_speaks_of() {
    let lit = |board: &Board<'_>| {
        board.trails.iter().find(|trail| trail.emphasis == Emphasis::Main).map(|lit| lit.spots[1])
    };
    assert_eq!(on_boards("bishop", "h8", lit), [None, Some((1, 1)), None, None, None]);
    assert_eq!(on_boards("bishop", "a8", lit), [None, None, None, Some((1, 8)), None]);
}

#[test]
fn every_step_of_a_route_shows_its_ends() {
    let labels =
        |board: &Board<'_>| Vec::from_iter(board.marks.iter().map(|mark| &*mark.text)).join("|");
    assert_eq!(
        on_boards("min-cost-path", "[[1, 2, 3]]", labels),
        ["S 1|E", "S 1|3|E", "S 1|3|E 6", "S 1|3|E 6", "E|S"]
    );
}

#[test]
fn a_part_must_end_after_the_one_before() {
    let solved = solve(crate::find("equal-sums").unwrap(), &["2 -1 2"], &[]).unwrap();
    let sentence = &solved.steps().unwrap()[1].caption;
    assert!(sentence.ends_with("is 2. After 1, there is no such place."), "{sentence}");
}
