//! The builds and input modes that a source suggests.

use super::InputMode;
use puzzlewise_code::build::{Build, SourceFile};
use puzzlewise_code::call::{Call, Slot, several};
use puzzlewise_code::outline::{Function, Literal, Outline, Syntax, without_web_markup};
use puzzlewise_shape::{Argument, ArgumentRole};
use puzzlewise_text::{Advice, Diagnostic, Mention};

#[derive(Debug, Clone)]
pub struct Candidate {
    pub build: Build,
    /// Each with the notes that say what it does.
    pub modes: Vec<(InputMode, Vec<String>)>,
}

/// Whether a file is a listing: it has no way to learn its input, but has something to give it to.
pub(super) fn ignores_input(outline: &Outline<'_>) -> bool {
    !outline.reads_input()
        && (!outline.functions.is_empty()
            || outline.literals().iter().any(|literal| literal.is_in_driver))
}

/// The most likely first. `sample` is absent without a shape, and `function` is given if only that one is meant.
///
/// It fails if the file has functions in place of a program, and none can be called.
pub fn candidates(
    source: Option<&SourceFile>,
    function: Option<&Function>,
    sample: Option<&[Argument]>,
) -> Result<Vec<Candidate>, Diagnostic> {
    let as_program = |build, notes: &[String]| {
        let typed = |is_split, presses_enter| InputMode::Typed { is_split, presses_enter };
        let (split, enter) = (
            "Put each value on a line of its own.",
            "Added an empty line, since the program waits for Enter.",
        );
        let modes: [(_, &[&str]); 5] = [
            (InputMode::Text, &[]),
            (
                InputMode::OneTest,
                &[
                    "Put a line with `1` above each input, since the program reads a count of tests.",
                ],
            ),
            (typed(true, false), &[split]),
            (typed(false, true), &[enter]),
            (typed(true, true), &[split, enter]),
        ];
        let with_notes = |own: &[&str]| {
            notes.iter().cloned().chain(own.iter().map(|&note| note.into())).collect()
        };
        Candidate { build, modes: modes.map(|(mode, own)| (mode, with_notes(own))).into() }
    };
    let mut found = Vec::from_iter(function.is_none().then(|| as_program(Build::AsItStands, &[])));
    let Some(source) = source else { return Ok(found) };
    let cleaned = without_web_markup(&source.text);
    let outline = Outline::new(&cleaned, source.language.syntax());
    let mut notes = Vec::from_iter(
        (cleaned != source.text)
            .then(|| "Removed what a web page added: odd spaces, tags or fences.".to_owned()),
    );
    if outline.needs_browser() {
        notes.push("Made `document.write` print.".into());
    }
    if function.is_none() && !notes.is_empty() {
        found.push(as_program(Build::Cleaned(cleaned.clone()), &notes));
    }
    if let Some(sample) = sample.filter(|_| source.language.caller().is_some())
        && (function.is_some() || ignores_input(&outline))
    {
        // It would ignore a count of tests too.
        found.iter_mut().for_each(|program| program.modes.truncate(1));
        found.extend(callers(&outline, function, sample, &notes)?);
    }
    Ok(found)
}

fn callers(
    outline: &Outline<'_>,
    meant: Option<&Function>,
    sample: &[Argument],
    notes: &[String],
) -> Result<Vec<Candidate>, Diagnostic> {
    let is_method = |function: &Function| {
        function.class.is_some()
            && !outline.syntax().has_only_methods()
            && !function.is_solution_method()
    };
    let mut entries = outline.entries();
    entries.sort_by_key(|function| is_method(function));
    let (mut calls, mut first_error) = (Vec::new(), None);
    for function in meant.map_or(entries, |function| vec![function]) {
        match calls_of(function, outline, sample, meant.is_some()) {
            Ok(more) => calls.extend(more),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    // Testing only the one that passes most would hide a mistake in another.
    let rivals = rivals(&calls);
    if rivals.len() > 1 {
        let error = several(&rivals);
        return Err(Diagnostic { message: format!("the file {}", error.message), ..error });
    }
    let literals = outline.literals();
    let mut varied =
        Vec::from_iter(calls.iter().flat_map(|call| with_size_constants(call, &literals, sample)));
    if meant.is_none() {
        varied.extend(drivers(outline.syntax(), &literals, sample));
    }
    if let Some(error) = first_error.filter(|_| calls.is_empty() && varied.is_empty()) {
        return Err(error);
    }
    // One build serves all plain calls. Turning literals into variables may not compile, so that is another.
    let candidate = |calls: Vec<Call>| {
        let source = outline.for_caller(&Vec::from_iter(
            calls.first()?.literals.iter().map(|(literal, _)| literal.clone()),
        ));
        let mode = |call: &Call| {
            (
                InputMode::Call(call.clone().into()),
                [notes, &describe(call, sample, meant.is_some())].concat(),
            )
        };
        Some(Candidate {
            modes: calls.iter().map(mode).collect(),
            build: Build::Caller { text: source, calls, is_listing: true },
        })
    };
    Ok([calls, varied].into_iter().filter_map(candidate).collect())
}

/// The different functions of `calls` that may each be a whole solution.
fn rivals(calls: &[Call]) -> Vec<&Function> {
    let only_shows = |function: &Function| {
        let name = function.name.to_lowercase();
        function.returns_nothing
            && ["print", "show", "display"].iter().any(|verb| name.starts_with(verb))
    };
    let mut functions =
        Vec::from_iter(calls.iter().map(|call| &call.function).filter(|it| !only_shows(it)));
    functions.sort_by_key(|function| &function.name);
    functions.dedup_by_key(|function| &function.name);
    functions
}

fn calls_of(
    function: &Function,
    outline: &Outline<'_>,
    sample: &[Argument],
    is_meant: bool,
) -> Result<Vec<Call>, Diagnostic> {
    if outline.changes_result_of(function) && !is_meant {
        let message = format!(
            "cannot call `{}` in place of the file's example, which does more with its result",
            function.signature()
        );
        let mention = Mention::Set("function", function.name.clone());
        return Err(
            Diagnostic::new(message).help(Advice::new("to test the function alone, {}", [mention]))
        );
    }
    let mut calls = Vec::<Call>::new();
    for call in Call::alternatives(function, outline.syntax(), sample)? {
        if calls.iter().all(|known| known.request(&[sample]) != call.request(&[sample])) {
            calls.push(call);
        }
    }
    if outline.discards_result_of(function) && !function.returns_nothing {
        let mut printing = calls.clone();
        printing.iter_mut().for_each(|call| call.function.returns_nothing = true);
        calls.extend(printing);
    }
    Ok(calls)
}

/// `call`, with the size of its list or grid in constants such as `ROWS`, which a listing fixes for its one example.
fn with_size_constants(call: &Call, literals: &[Literal], sample: &[Argument]) -> Vec<Call> {
    let globals = Vec::from_iter(
        (0..literals.len())
            .filter(|&index| literals[index].is_global && literals[index].is_used_by_function),
    );
    let sizes = Vec::from_iter(Slot::sizes(sample, 0..sample.len()));
    let is_for = |index: usize, initials: [char; 2]| {
        literals[index].name.to_lowercase().starts_with(initials)
    };
    let settings = match (&sizes[..], &globals[..]) {
        (&[length], _) => globals.iter().map(|&index| vec![(index, length)]).collect(),
        (&[Slot::Size { argument, .. }, Slot::Size { axis: 1, .. }], &[only]) => {
            vec![vec![(only, Slot::Side(argument))]]
        }
        (&[rows, columns], _) => {
            let pairs = globals
                .iter()
                .flat_map(|&first| globals.iter().map(move |&second| (first, second)));
            // Giving the rows to `COL` could hide a program that mixes the two up.
            let pairs = pairs.filter(|&(first, second)| {
                first != second && !is_for(first, ['c', 'w']) && !is_for(second, ['r', 'h'])
            });
            pairs.map(|(first, second)| vec![(first, rows), (second, columns)]).collect()
        }
        _ => Vec::new(),
    };
    settings.iter().map(|setting: &Vec<_>| with_literals(call.clone(), literals, setting)).collect()
}

/// The file's own driver, with the input in variables that it sets one after another.
fn drivers(syntax: &'static dyn Syntax, literals: &[Literal], sample: &[Argument]) -> Vec<Call> {
    if !sample
        .iter()
        .all(|argument| argument.value.integer().is_some() && argument.role != ArgumentRole::Count)
    {
        return Vec::new();
    }
    let variables =
        Vec::from_iter((0..literals.len()).filter(|&index| literals[index].is_in_driver));
    let setting = |run: &[usize]| {
        Vec::from_iter(
            run.iter().zip(0..).map(|(&index, argument)| (index, Slot::Argument(argument))),
        )
    };
    variables
        .windows(sample.len().max(1))
        .map(|run| with_literals(Call::of_driver(syntax, sample), literals, &setting(run)))
        .collect()
}

fn with_literals(mut call: Call, literals: &[Literal], setting: &[(usize, Slot)]) -> Call {
    let slot = |index| setting.iter().find(|(chosen, _)| *chosen == index).map(|(_, slot)| *slot);
    call.literals = literals
        .iter()
        .enumerate()
        .map(|(index, literal)| (literal.clone(), slot(index)))
        .collect();
    call
}

fn describe(call: &Call, sample: &[Argument], is_meant: bool) -> Vec<String> {
    let set = call
        .literals
        .iter()
        .filter(|(_, slot)| slot.is_some())
        .map(|(literal, _)| format!("`{}`", literal.name));
    let set = Vec::from_iter(set).join(" and ");
    if call.function.name.is_empty() {
        return vec![format!("Put the input into {set}, in place of the example in the file.")];
    }
    let is_unusual = Call::bind(&call.function, call.syntax, sample)
        .is_ok_and(|usual| usual.slots != call.slots)
        || call.slots.iter().any(|slot| matches!(slot, Slot::Constant(_)));
    let example = call
        .text(sample)
        .filter(|_| is_unusual)
        .map(|text| format!(", as in `{}`", puzzlewise_text::clipped(&text, 80)));
    let (name, example) = (&call.function.name, example.unwrap_or_default());
    let called = match is_meant {
        true => {
            is_unusual.then(|| format!("Called `{name}` with the values of its driver{example}."))
        }
        false => Some(format!(
            "Called `{}`{example}, in place of the example in the file.",
            call.function.signature()
        )),
    };
    called
        .into_iter()
        .chain((!set.is_empty()).then(|| format!("Set {set} to the size of each input.")))
        .collect()
}
