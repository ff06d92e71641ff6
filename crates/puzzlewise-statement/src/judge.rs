//! What a statement says of the judge: its limits, and which answers it takes.

use std::time::Duration;

use crate::Signature;
use crate::document::{Document, Line, sentences};
use crate::formula::Id;
use crate::model::Model;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Limits {
    pub time: Option<Duration>,
    /// In MiB.
    pub memory: Option<u64>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
}

impl Limits {
    /// A value that no judge has is left out.
    pub(crate) fn new(
        seconds: Option<f64>,
        megabytes: Option<f64>,
        files: [Option<String>; 2],
    ) -> Self {
        let [input_file, output_file] =
            files.map(|it| it.filter(|name| regex!(r"^\w[\w.-]*$").is_match(name)));
        Self {
            time: seconds.filter(|it| (0.01..=1000.0).contains(it)).map(Duration::from_secs_f64),
            memory: megabytes.filter(|it| (1.0..=1e6).contains(it)).map(|it| it as u64),
            input_file,
            output_file,
        }
    }
}

fn text_of(lines: &[Line]) -> String {
    Vec::from_iter(lines.iter().map(|line| &*line.text)).join(" ")
}

pub fn limits(document: &Document) -> Limits {
    let text = &(text_of(&document.story) + " " + &text_of(&document.constraints));
    let time = regex!(r"(?i)time limit\D{0,20}(\d+(?:\.\d+)?) ?(ms|milli|s)").captures(text);
    let memory = regex!(r"(?i)memory limit\D{0,20}(\d+(?:\.\d+)?) ?([kmg])(?:i?b|[a-z]{3}byte)")
        .captures(text);
    let unit = |name: &str| match &*name.to_lowercase() {
        "ms" | "milli" => 0.001,
        "k" => 1.0 / 1024.0,
        "g" => 1024.0,
        _ => 1.0,
    };
    let [time, memory] = [time, memory]
        .map(|found| found.and_then(|it| Some(it[1].parse::<f64>().ok()? * unit(&it[2]))));
    let files = [
        regex!(r"(?i)\binput(?: file)?:? ?(\w+\.(?:txt|in))\b"),
        regex!(r"(?i)\boutput(?: file)?:? ?(\w+\.(?:txt|out))\b"),
    ];
    Limits::new(time, memory, files.map(|it| Some(it.captures(text)?[1].into())))
}

const NOT_UNIQUE: &str = r"(?ix)
    \b(?:return|print|output|find|choose|give|accept|answer\ with|display|write)\b[^.]{0,40}\b(?:any\b(?:\ one)?(?:\ of\b|\ such|\ valid|\ possible|\ correct|\ optimal|\ suitable|\ \w+\ (?:that|which|with|of\ them)|\ solution|\ answer|\ one|\ ?[.,]|$)|an?\ arbitrary|one\ of\ (?:them|the\ (?:possible|optimal)))
    | \b(?:multiple|several|many|more\ than\ one)\ (?:[a-z]+\ ){0,2}(?:answers?|solutions?|results?|outputs?)\b[^.]*\b(?:any|accept)
    | \bany\b[^.]{0,60}\b(?:will\ be|is|are)\ (?:also\ )?(?:accepted|acceptable|allowed|(?:considered|judged|treated)\ (?:as\ )?(?:correct|valid))
    | \b(?:do\ not|don't)\ (?:have|need)\ to\ (?:be\ )?(?:minimi[sz]e|maximi[sz]e|minimal) | not\ (?:required|necessary)\ to\ minimi[sz]e
    | \b(?:return|print|output)\ any\ (?:[a-z]+\ )?(?:array|string|tree|sequence|permutation|(?:re)?arrangement)\b
    | \b(?:print|output)\ an?\ (?:valid|possible|suitable)\b
    | \b(?:print|output)\ an?\ (?:list|set|subset|sequence|permutation|order(?:ing)?|assignment)\b[^.]*\b(?:such\ that|so\ that|satisf)
    | \b(?:they|these)\ (?:should|must)\ (?:fulfil|satisfy) | \b(?:actions|moves|steps)\b[^.]*\bshould\ take
    | \bpossible\ to\ (?:generate|construct)\b
    | \b(?:multiple|several|many)\b[^.]*\b(?:can|may)\ choose\ (?:which|any)
    | \b(?:returns?|picks?|outputs?)\ (?:\w+\ ){0,2}random | \brandomly\ (?:pick|output|return|shuffle|generate) | equally\ likely\ to\ be\ (?:returned|chosen)";

/// An explanation may be all that tells so.
const OTHER_ANSWER: &str = r"(?ix)
    \balso\ (?:be\ )?(?:accepted|acceptable|an?\ (?:valid|correct|accepted|acceptable)\ (?:answer|output|solution))
    | \b(?:an)?other\ (?:valid|correct|accepted|acceptable|possible)\ (?:answer|output) | \]\ and\ \[.*\]\ are\ both";

/// The lines of the shape for them.
pub fn answer_rules(document: &Document, model: &Model, signature: &Signature) -> Vec<String> {
    let all = [&document.story, &document.output, &document.constraints]
        .map(|lines| sentences(lines))
        .concat();
    let says = |pattern: &regex_lite::Regex| all.iter().any(|it| pattern.is_match(it));
    let answers = Vec::from_iter(document.samples.iter().filter_map(|it| it.answer.as_deref()));
    let in_any_case = regex!(
        r"(?i)\b(in (any|arbitrary) (letter )?(case|register)|in either case|case[- ]insensitive)\b"
    );
    let in_any_order = says(regex!(
        r"(?i)\b(return|print|output|list)(ed)?\b.*\bin (any|an arbitrary|arbitrary) order|order of (the )?(output|answer|result)s? .*does(n't| not) matter|(can|may) be (returned |printed )?in any order|order of (the )?elements may be changed"
    ));
    // "Return all words on the board" names no order, and the judge wants none.
    let asks_for_all =
        says(regex!(r"(?i)\b(return|find|generate) (a list of |an array of )?all\b"))
            && !says(regex!(r"(?i)\b(order|sorted)\b"))
            && answers.iter().all(|it| it.starts_with('['));
    let in_any_order = in_any_order || (asks_for_all && model.is_call);
    let has_other = !in_any_order
        && all
            .iter()
            .chain(document.remarks.iter().map(|it| &it.text))
            .any(|it| regex!(OTHER_ANSWER).is_match(it));
    // An optimum is unique. What reaches it seldom is, and not every statement says so.
    let lists_optimum = regex!(r"(?i)\b(optimal|m(in|ax)imum|smallest|largest)( possible)? number[^.]*(\. Then|, followed by)[^.]*\blines?\b")
        .is_match(&text_of(&document.output)) && !says(regex!(r"(?i)lexicographic|\bunique|(creasing|scending) order"));
    let has_tests = model.repeats().iter().any(|it| it.is_tests);
    let is_other = |sentence: &String| {
        regex!(NOT_UNIQUE).is_match(&in_any_case.replace_all(sentence, ""))
            && !sentence.contains("error")
    };
    let mut rules = Vec::new();
    if all.iter().any(is_other) || has_other || lists_optimum || (in_any_order && has_tests) {
        rules.push("not unique".into());
    } else if in_any_order {
        let is_of_sets = says(regex!(
            r"(?i)\b(subsets|combinations|triplets|quadruplets|anagrams|groups|lists may)\b"
        ));
        rules.push(
            if is_of_sets || !model.is_call { "any order inside" } else { "any order" }.into(),
        );
    }
    if says(in_any_case) && !model.is_call {
        rules.push("any case".into());
    }
    let error = regex!(
        r"(?i)\b10\^?\(?- ?(\d\d?)|\b1e-0?(\d\d?)|\b0\.(0+)1\b|(\d\d?) (?:digits|decimal|places)"
    );
    let errors = all
        .iter()
        .filter(|it| regex!(r"(?i)error|within|precis|accura|differ|at least").is_match(it));
    let places = errors.filter_map(|it| error.captures(it)).find_map(|found| {
        let digits = found.iter().skip(1).flatten().next()?.as_str();
        if found.get(3).is_some() { Some(digits.len() + 1) } else { digits.parse().ok() }
    });
    let has_decimals = answers.iter().any(|it| regex!(r"\d\.\d").is_match(it))
        || says(regex!("(?i)(absolute|relative) (error|precision|difference|accuracy|tolerance)"));
    rules.extend(
        places
            .filter(|&it| has_decimals && (1..=18).contains(&it))
            .map(|places| format!("within 1e-{places}")),
    );
    let changed = answers.iter().find_map(|it| regex!(r"^\d+, (\w+) = \[").captures(it));
    let is_list = |id: &Id| model[*id].size.is_some() && model.rows_of(*id).is_none();
    let changed =
        changed.and_then(|it| model.called(&it[1].replace('_', "")).into_iter().find(is_list));
    // Otherwise what such a function prints could be taken for its answer.
    let is_in_place = signature.returns_nothing && says(regex!("(?i)in.place|not return anything"));
    let first = model
        .fields()
        .first()
        .copied()
        .filter(|id| is_in_place && model.is_call && is_list(id) && !model[*id].is_tree);
    rules.extend(changed.or(first).map(|id| format!("in {}", model[id].name)));
    rules.into_iter().map(|rule: String| format!("answer {rule}")).collect()
}
