//! The variables that a sentence says a line holds: "two integers n and k", "n integers a_1, ..., a_n".

use crate::document::asides;
use crate::formula::{Expr, Id, Name, Token, number_word, tokens};
use crate::model::{Kind, Model, is_counter, stem};

/// More values with no names are a list.
const MAX_UNNAMED: usize = 4;

/// The noun that the latest words have announced.
#[derive(Default)]
struct Noun {
    is_text: bool,
    /// As in "n integers".
    count: Option<Expr>,
    /// As in "an array".
    is_list: bool,
    /// Whether its count is that of characters.
    is_letters: bool,
}

struct Reader<'a> {
    model: &'a mut Model,
    is_repeated: bool,
    /// The stems of the names that the sentence's own formulas have, and that any formula has.
    bounded_here: Vec<String>,
    bounded: &'a [String],
    noun: Noun,
    /// How many more names the words so far have promised.
    promised: usize,
    declared: Vec<Id>,
}

/// The stems of the names in the formulas of `text`.
pub fn bounded_names(text: &str) -> Vec<String> {
    let formulas =
        regex!(r"(?:[\w{}|+-]+ ?, ?)*[\w{}|,+-]+ ?(?:<|>|!=)=? ?(?:[\w{}|+-]+ ?, ?)*[\w{}|,+-]+")
            .find_iter(text);
    let names = formulas
        .flat_map(|it| tokens(it.as_str()))
        .filter_map(|it| if let Token::Name(it) = it { Some(it) } else { None });
    names
        .map(|name| stem(&name))
        .filter(|it| {
            !["and", "or", "min", "max", "the", "where", "meaning", "with"].contains(&&**it)
        })
        .collect()
}

/// `content` is the part of `sentence` that says what the line holds.
pub fn read(
    model: &mut Model,
    content: &str,
    sentence: &str,
    bounded: &[String],
    is_repeated: bool,
) -> Vec<Id> {
    let (noun, promised, declared) = Default::default();
    let bounded_here = bounded_names(sentence);
    let mut reader = Reader { model, is_repeated, bounded_here, bounded, noun, promised, declared };
    let (text, mut end) = (asides(content).0, 0);
    let pieces = regex!(
        r"(?x) \b([A-Za-z]+)_?(\{[^{}]*\}|\[\d\]|\d+|i,?1) (?:,?\ ?[A-Za-z]+_?(?:\{[^{}]*\}|\[\d\]|\d+|i,?\d))* ,?\ ?\.\.\.\ ?,?\ ?
            (?:[A-Za-z]+_\{[^{}]*\},\ ?)?([A-Za-z]+(?:_\{(?:[^{}]|\{[^{}]*\})*\}|\[[^\]]*\]|_?\w+(?:,\w\b)?(?:\ ?[-+]\ ?\d\b)?))
        | (\(?(?:\w+\ ?[-+*^]\ ?)*[\w{}]+\)?)\ (?:(?:[\w-]+-[\w-]+|space|separated|distinct|different|positive|nonnegative|lowercase|uppercase|small|capital|Latin|English|binary|real|pairwise|unique|more|integer|decimal),?\ )*
            (integers|numbers|elements|values|characters|letters|digits|symbols|words|strings)\b"
    );
    for found in pieces.captures_iter(&text) {
        let Some(whole) = found.get(0) else { continue };
        reader.words(&text[std::mem::replace(&mut end, whole.end())..whole.start()]);
        match found.get(1) {
            Some(base) => reader.sequence(
                base.as_str(),
                &found[2],
                &found[3],
                !whole.as_str().contains([',', ' ']),
            ),
            None => reader.counted(&found[4], &found[5]),
        }
    }
    reader.words(&text[end..]);
    reader.finish()
}

impl Reader<'_> {
    fn declare(&mut self, name: &Name) -> Id {
        let is_plural = self.is_repeated || self.noun.count.is_some() || self.noun.is_list;
        let id = self.model.add(&if is_plural { stem(name) } else { name.flat() }, Kind::Integer);
        self.model.call(&name.flat(), id);
        // Beside `r_i`, an earlier `r` keeps its name.
        let is_taken = !name.indices.is_empty()
            && self
                .model
                .called(&stem(name))
                .iter()
                .any(|&it| it != id && self.model.is_single(it));
        if is_plural && !is_taken {
            self.model.name(name, id);
        }
        if is_plural || !name.indices.is_empty() {
            self.model.call(&format!("{}#", name.base), id);
        }
        let Noun { is_text, is_list, is_letters, .. } = self.noun;
        let count = self.noun.count.take();
        if is_text {
            self.model.make_text(id, count.clone().filter(|_| is_letters));
        }
        if (count.is_some() && !is_letters) || (is_list && !is_text) {
            self.model.make_list(id, count);
        }
        (self.noun.is_list, self.promised) = (false, self.promised.saturating_sub(1));
        self.declared.push(id);
        id
    }

    fn sequence(&mut self, base: &str, first: &str, last: &str, is_joined: bool) {
        let index = |text: &str| {
            text.replace(['_', '{', '}', '[', ']'], "")
                .rsplit(',')
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        let first = index(first).trim_start_matches('i').parse::<i8>().map_or(1, i128::from);
        let last = index(last.strip_prefix(base).unwrap_or(last));
        let size =
            self.model.size_in(&last).or_else(|| self.model.size_in(last.strip_prefix('i')?));
        // It may spell out the list that was just named.
        let named =
            self.declared.last().copied().filter(|&id| self.model.called(base).contains(&id));
        if named.is_none()
            && self.promised == 0
            && !self.declared.is_empty()
            && !self.bounded_here.iter().any(|it| it == base)
        {
            return;
        }
        let count = self.noun.count.take().or(size.map(|size| size.plus(1 - first)));
        if let Some(id) = named {
            let size = self.model.length_of(id).unwrap_or_else(|| self.model.make_list(id, None));
            return self.model[size].definition = self.model[size].definition.take().or(count);
        }
        self.noun.is_letters |=
            is_joined || self.noun.is_text && self.noun.count.is_none() && self.promised > 0;
        (self.noun.is_text, self.noun.count, self.noun.is_list) =
            (self.noun.is_text || is_joined, count, true);
        let id = self.declare(&Name { base: base.into(), ..Name::default() });
        self.model[id].first = first;
    }

    fn counted(&mut self, count: &str, noun: &str) {
        let is_letters = ["characters", "letters", "symbols"].contains(&noun)
            || (noun == "digits" && self.noun.is_text);
        let is_text = is_letters || ["words", "strings"].contains(&noun);
        let size =
            self.model.size_in(count.trim_matches(|c| {
                count.starts_with('(') != count.ends_with(')') && "()".contains(c)
            }));
        let few = size.as_ref().and_then(Expr::integer).and_then(|it| usize::try_from(it).ok());
        let last = self.declared.last().and_then(|&id| self.model.length_of(id));
        // As in "a string s of n letters".
        if let Some(length) = last.filter(|_| self.promised == 0 && (is_letters || few.is_none())) {
            let name = Name { base: count.into(), ..Name::default() };
            if size.is_none() && self.is_variable(&name) {
                self.model.call(count, length);
            }
            return self.model[length].definition = self.model[length].definition.take().or(size);
        }
        if size.is_none() && (self.promised > 0 || !self.declared.is_empty()) && count != "and" {
            return;
        }
        let is_list = self.noun.is_list;
        self.noun = Noun { is_text, is_letters, is_list, count: size };
        self.promised = few.filter(|_| !is_letters && !is_list).unwrap_or(1);
    }

    fn is_variable(&self, name: &Name) -> bool {
        let is_short = regex!(r"^[A-Za-z]\d*$").is_match(&name.base);
        (is_short
            || !name.indices.is_empty()
            || self.bounded.contains(&stem(name))
            || regex!("^[a-z]i$").is_match(&name.base))
            && !name.base.contains(['-', '^', '\''])
    }

    fn words(&mut self, text: &str) {
        let all = tokens(text);
        // Whether a name here would follow its noun, or the name before it.
        let mut is_expected = self.promised > 0 || self.declared.is_empty();
        let mut is_in_description = false;
        for (at, token) in all.iter().enumerate() {
            let [before, after] =
                [at.wrapping_sub(1), at + 1].map(|at| all.get(at).map_or("", Token::word));
            let Token::Name(name) = token else {
                is_expected = [",", ":", "\""].contains(&token.word()) && is_expected;
                is_in_description |= token.word() == "—";
                continue;
            };
            let word = token.word().to_lowercase();
            let is_article = word == "a"
                && after.len() > 1
                && after.starts_with(char::is_alphabetic)
                && ![
                    "and",
                    "of",
                    "consisting",
                    "with",
                    "in",
                    "is",
                    "that",
                    "which",
                    "separated",
                    "denoting",
                ]
                .contains(&after);
            if self.is_variable(name)
                && !is_article
                && !(is_counter(&name.flat()) && name.flat() != "k" && !is_expected)
            {
                let count = self.declared.len();
                self.variable(name, before, is_expected && !is_in_description);
                is_expected = self.promised > 0
                    || (self.declared.len() > count && [",", "and", ""].contains(&after));
                continue;
            }
            let is_new = self.declared.is_empty()
                || (!is_in_description
                    && ["and", ",", "by", "then"].iter().any(|it| {
                        all[at.saturating_sub(3)..at].iter().any(|token| token.word() == *it)
                    }));
            match &*word {
                "integer" | "number" | "string" | "word" | "character" | "letter" | "symbol"
                | "array" | "sequence" | "permutation" | "list"
                    if is_new
                        && self.noun.count.is_none()
                        && !(word == "number" && after == "of")
                        && (before != "the" || self.declared.is_empty()) =>
                {
                    self.noun.is_text =
                        !["integer", "number", "array", "sequence", "permutation", "list"]
                            .contains(&&*word);
                    self.noun.is_list =
                        ["array", "sequence", "permutation", "list"].contains(&&*word);
                    (self.promised, is_expected) = (self.promised.max(1), true);
                }
                "pair" if is_new && self.declared.is_empty() => {
                    (self.promised, is_expected) = (2, true)
                }
                "integers" | "numbers" if self.declared.is_empty() => is_expected = true,
                "and" => {}
                "where" | "denoting" | "describing" | "representing" | "indicating" | "meaning"
                | "which" => (is_in_description, is_expected) = (true, false),
                _ => is_expected = false,
            }
            self.promised = number_word(&word)
                .filter(|_| self.declared.is_empty() && after == "of")
                .unwrap_or(self.promised);
        }
    }

    fn variable(&mut self, name: &Name, before: &str, is_expected: bool) {
        let known = self.model.find(name).filter(|_| {
            !self.model.called(&stem(name)).is_empty()
                || !self.model.called(&name.flat()).is_empty()
        });
        let known = known.map(|(ids, _)| ids).unwrap_or_default();
        if ["length", "size"].contains(&before)
            && (self.noun.is_text
                || self.noun.is_list
                || self.declared.last().is_some_and(|&id| self.model.length_of(id).is_some()))
        {
            return self.length(name, known.is_empty());
        }
        let is_new =
            known.is_empty() && (self.promised > 0 || self.bounded_here.contains(&stem(name)));
        let is_own = known.iter().any(|id| {
            self.declared.contains(id)
                && (name.indices.is_empty() || self.model[*id].name == stem(name))
        });
        if is_new
            || (is_expected
                && !is_own
                && (known.is_empty()
                    || self.promised > 0
                    || (before == "and" && self.noun.is_text)))
        {
            // Of "3 integers a, b, c", each has a name, but of "3 integers a_i" only one.
            let is_few = self.noun.count.as_ref().is_some_and(|it| it.integer().is_some())
                && !self.noun.is_letters;
            let is_each = name.indices.last().is_some_and(|it| is_counter(it)) && !self.is_repeated;
            if is_few && !self.noun.is_list && !is_each {
                self.noun.count = None;
            } else if is_few {
                self.promised = 1;
            }
            self.noun.is_list |= is_each
                && !self.noun.is_text
                && name.flat().len() == 2
                && !name.flat().ends_with('k');
            self.declare(name);
        }
    }

    /// As in "a string of length n".
    fn length(&mut self, name: &Name, is_new: bool) {
        if self.promised > 0 && !is_new {
            return;
        }
        if self.promised > 0 {
            self.declare(&Name { base: "s".into(), ..Name::default() });
        }
        let length = self.declared.last().and_then(|&id| self.model.length_of(id));
        length
            .into_iter()
            .filter(|_| is_new)
            .for_each(|length| self.model.call(&name.flat(), length));
    }

    /// What was promised and never named gets the names that its bounds have.
    fn finish(mut self) -> Vec<Id> {
        let is_few = self.noun.count.as_ref().is_some_and(|it| it.integer().is_some())
            && !self.noun.is_letters;
        let mut names = self.bounded_here.clone();
        names.retain(|it| self.model.called(it).is_empty() && !["i", "j"].contains(&&**it));
        names.dedup();
        if is_few && names.len() >= self.promised {
            self.noun.count = None;
        }
        for name in names.into_iter().take(self.promised) {
            self.declare(&Name { base: name, ..Name::default() });
        }
        let unnamed = if self.declared.is_empty() { self.promised.min(MAX_UNNAMED) } else { 0 };
        if unnamed > 1 && unnamed == self.promised {
            self.noun.count = None;
        }
        for _ in 0..if self.noun.count.is_some() { unnamed.min(1) } else { unnamed } {
            let base = self.model.unused_name(if self.noun.is_text { "text" } else { "value" });
            self.declare(&Name { base, ..Name::default() });
        }
        self.declared
    }
}
