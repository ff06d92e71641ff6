//! Which answers a statement takes.

use regex_lite::Regex;

use crate::Signature;
use crate::document::{Document, sentences, text_of};
use crate::formula::Id;
use crate::model::Model;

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

const ANY_ORDER: &str = r"(?i)\b(return|print|output|list)(ed)?\b.*\bin (any|an arbitrary|arbitrary) order|order of (the )?(output|answer|result)s? .*does(n't| not) matter|(can|may) be (returned |printed )?in any order|order of (the )?elements may be changed";

const ANY_CASE: &str =
    r"(?i)\b(in (any|arbitrary) (letter )?(case|register)|in either case|case[- ]insensitive)\b";

/// An optimum is unique. What reaches it seldom is, and not every statement says so.
const LISTS_OPTIMUM: &str = r"(?i)\b(optimal|m(in|ax)imum|smallest|largest)( possible)? number[^.]*(\. Then|, followed by)[^.]*\blines?\b";

/// The `answer` lines of its shape.
pub fn rules(document: &Document, model: &Model, signature: &Signature) -> Vec<String> {
    let parts = [&document.story, &document.output, &document.constraints];
    let reader =
        Reader { document, model, sentences: parts.map(|lines| sentences(lines)).concat() };
    let rules = [
        reader.order().map(String::from),
        (reader.says(regex!(ANY_CASE)) && !model.is_call).then(|| "any case".into()),
        reader.exact_places().map(|places| format!("within 1e-{places}")),
        reader.changed_list(signature).map(|id| format!("in {}", model[id].name)),
    ];
    rules.into_iter().flatten().map(|rule| format!("answer {rule}")).collect()
}

struct Reader<'a> {
    document: &'a Document,
    model: &'a Model,
    sentences: Vec<String>,
}

impl Reader<'_> {
    fn says(&self, pattern: &Regex) -> bool {
        self.sentences.iter().any(|it| pattern.is_match(it))
    }

    /// Of the samples.
    fn answers(&self) -> impl Iterator<Item = &str> {
        self.document.samples.iter().filter_map(|it| it.answer.as_deref())
    }

    /// `any order`, or `not unique` where that does not say enough.
    fn order(&self) -> Option<&'static str> {
        if self.allows_a_choice() {
            return Some("not unique");
        }
        // "Return all words on the board" names no order, and the judge wants none.
        let asks_for_all = self
            .says(regex!(r"(?i)\b(return|find|generate) (a list of |an array of )?all\b"))
            && !self.says(regex!(r"(?i)\b(order|sorted)\b"))
            && self.answers().all(|it| it.starts_with('['));
        let in_any_order = self.says(regex!(ANY_ORDER)) || (asks_for_all && self.model.is_call);
        let of_sets = regex!(
            r"(?i)\b(subsets|combinations|triplets|quadruplets|anagrams|groups|lists may)\b"
        );
        match in_any_order {
            false => self.shows_another_answer().then_some("not unique"),
            true if self.model.repeats().iter().any(|it| it.is_tests) => Some("not unique"),
            true if self.says(of_sets) || !self.model.is_call => Some("any order inside"),
            true => Some("any order"),
        }
    }

    fn allows_a_choice(&self) -> bool {
        let allows = |sentence: &String| {
            regex!(NOT_UNIQUE).is_match(&regex!(ANY_CASE).replace_all(sentence, ""))
                && !sentence.contains("error")
        };
        self.sentences.iter().any(allows)
            || (regex!(LISTS_OPTIMUM).is_match(&text_of(&self.document.output))
                && !self.says(regex!(r"(?i)lexicographic|\bunique|(creasing|scending) order")))
    }

    fn shows_another_answer(&self) -> bool {
        let other = regex!(OTHER_ANSWER);
        self.says(other) || self.document.remarks.iter().any(|it| other.is_match(&it.text))
    }

    /// How many decimal places must be right.
    fn exact_places(&self) -> Option<usize> {
        let error = regex!(
            r"(?i)\b10\^?\(?- ?(\d\d?)|\b1e-0?(\d\d?)|\b0\.(0+)1\b|(\d\d?) (?:digits|decimal|places)"
        );
        let of_errors = regex!(r"(?i)error|within|precis|accura|differ|at least");
        let errors = self.sentences.iter().filter(|it| of_errors.is_match(it));
        let places = errors.filter_map(|it| error.captures(it)).find_map(|found| {
            let digits = found.iter().skip(1).flatten().next()?.as_str();
            if found.get(3).is_some() { Some(digits.len() + 1) } else { digits.parse().ok() }
        });
        let has_decimals = self.answers().any(|it| regex!(r"\d\.\d").is_match(it))
            || self.says(regex!(
                "(?i)(absolute|relative) (error|precision|difference|accuracy|tolerance)"
            ));
        places.filter(|it| has_decimals && (1..=18).contains(it))
    }

    /// The argument that holds the answer after the call.
    fn changed_list(&self, signature: &Signature) -> Option<Id> {
        let model = self.model;
        let is_list = |id: &Id| model[*id].size.is_some() && model.rows_of(*id).is_none();
        let shown = self.answers().find_map(|it| regex!(r"^\d+, (\w+) = \[").captures(it));
        let shown =
            shown.and_then(|it| model.called(&it[1].replace('_', "")).into_iter().find(is_list));
        // Otherwise what such a function prints could be taken for its answer.
        let is_in_place = signature.returns_nothing
            && model.is_call
            && self.says(regex!("(?i)in.place|not return anything"));
        let first = model.fields().first().copied();
        shown.or(first.filter(|id| is_in_place && is_list(id) && !model[*id].is_tree))
    }
}
