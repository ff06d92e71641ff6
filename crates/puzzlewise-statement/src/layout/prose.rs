//! The style of Codeforces, CSES and Kattis: sentences that each say what a line holds.

use super::{Described, Layout, declarations, forms};
use crate::document::{Document, asides, sentences, with_bounds_aside};
use crate::formula::{Expr, Id, Name, Token, tokens};
use crate::model::{Item, Kind, Model, Repeat, stem};

const MAX_VARIABLES: usize = 200;

/// What a statement calls its test cases.
const TESTS: &str = r"(?:(?:input |independent )?test ?(?:case|set)?|case|(?:input )?data ?set|set|scenario|input)s?(?: of (?:the )?(?:input|test) data)?";

#[derive(Default)]
struct Reader {
    model: Model,
    bounded: Vec<String>,
    /// The repeats that later lines may still join, the outer one first.
    open: Vec<Repeat>,
    /// Whether the innermost has turns of several lines.
    has_long_turns: bool,
}

pub fn read(document: &Document) -> Option<Layout> {
    let all = document.input.iter().chain(&document.constraints);
    let bounded = all.flat_map(|line| declarations::bounded_names(&line.text)).collect();
    let (mut reader, mut described) = (Reader { bounded, ..Reader::default() }, Vec::new());
    for sentence in sentences(&document.input) {
        for text in clauses(&with_bounds_aside(&sentence)) {
            (reader.model.variables.len() < MAX_VARIABLES).then_some(())?;
            described.push(Described { declared: reader.clause(text), text: text.into() });
        }
    }
    reader.close(0);
    (!reader.model.items.is_empty()).then_some(Layout { model: reader.model, sentences: described })
}

/// One sentence may describe several lines.
fn clauses(sentence: &str) -> Vec<&str> {
    let joint = regex!(
        r"(?x)(?:[,;]\ (?:and\ |while\ )?|\ and\ )(?:then\ )?((?:on\ |in\ )?the\ (?:second|third|fourth|next|last|following)\ (?:\S+\ )?(?:lines?\b|one\b|—|contains)
        | each\ of\ the\ (?:next|following)|followed\ by\ .{1,12}\ lines?|then\ .{1,12}\ lines)"
    );
    let (mut all, mut start) = (Vec::new(), 0);
    for (whole, next) in joint.captures_iter(sentence).filter_map(|it| it.get(0).zip(it.get(1))) {
        all.push(&sentence[start..whole.start()]);
        start = next.start();
    }
    all.push(&sentence[start..]);
    all
}

impl Reader {
    fn body(&mut self) -> &mut Vec<Item> {
        self.open.last_mut().map_or(&mut self.model.items, |repeat| &mut repeat.body)
    }

    fn test_depth(&self) -> usize {
        usize::from(self.open.first().is_some_and(|it| it.is_tests))
    }

    fn is_in_rows(&self) -> bool {
        self.open.len() > self.test_depth()
    }

    fn close(&mut self, depth: usize) {
        while self.open.len() > depth {
            if self.body().is_empty() {
                // Only the samples can tell what these lines hold.
                let row = self.model.add("row", Kind::Integer);
                self.model.make_list(row, None);
                self.body().push(Item::Line(vec![row]));
            }
            let repeat = self.open.pop().map(Item::Repeat);
            self.body().extend(repeat);
            self.has_long_turns = false;
        }
    }

    fn start_repeat(&mut self, size: Expr, is_tests: bool) {
        let count = self.model.add_size("lines", None, Some(size));
        self.open.push(Repeat { count, first: 1, body: Vec::new(), is_tests });
    }

    fn start_tests(&mut self, count: Id) {
        if self.model[count].kind == Kind::Integer && self.model[count].size.is_none() {
            self.model.call("number of tests", count);
            self.start_repeat(Expr::Value(count), true);
        }
    }

    /// Whether the innermost repeat has this count, and no line yet.
    fn awaits(&self, size: Option<&Expr>) -> bool {
        let has_size = |it: &Repeat| {
            size.is_none_or(|size| self.model[it.count].definition.as_ref() == Some(size))
        };
        self.open.last().is_some_and(|it| it.body.is_empty() && has_size(it))
    }

    /// The count in "the next n lines", and the text after it.
    fn rows_in<'a>(&self, text: &'a str) -> Option<(Expr, &'a str)> {
        let rows = regex!(
            r"(?xi)(?:^|\ )(\d?\(?(?:\(?\w+\)?\ ?[-+*^/]\ ?)*\(?[\w{}]+\)?)\ (?:(?:more|following|next|subsequent|other|additional|input|non-empty)\ )?
            (lines?|rows|[a-z]+s\ follow|blocks|[a-z]+s\ are\ (?:given|described))\b"
        );
        rows.captures_iter(text).find_map(|found| {
            let (size, start) = (self.model.size_in(&found[1])?, &text[..found.get(0)?.start()]);
            let is_of_one_line =
                regex!(r"(?i)\bline (contains|has)|\b(on|in) the \w+ line").is_match(start);
            let is_counted = size.integer().is_some()
                && regex!(r"(?i)(consists of|contains|has|takes|by|in|as)( exactly)?$")
                    .is_match(start);
            let rest = &text[found.get(0)?.end()..];
            let is_announcement = (size.integer().is_some() && &found[2] == "line")
                || is_counted && !rest.contains("each");
            (!is_announcement && (!is_of_one_line || start.ends_with("by"))).then_some((size, rest))
        })
    }

    /// Returns the variables that `clause` declares.
    fn clause(&mut self, clause: &str) -> Vec<Id> {
        let text = &asides(clause).0;
        if let Some(form) = self.form(text).or_else(|| self.form_by_type(text, clause)) {
            return form;
        }
        let is_test =
            regex!(r"(?i)\b(each|the|\w) test ?cases?\b|\beach test (consists|contains|is)")
                .is_match(text);
        if let ([Item::Line(first)], true) =
            (&self.model.items[..], is_test && self.open.is_empty())
            && let [count] = first[..]
        {
            self.start_tests(count);
        }
        let is_remark = regex!(r"(?i)^(it is|it's|if|note|here|where|for hacks|in hacks|the sum|additional|you (may|can)|all|no)\b").is_match(text);
        let verb = regex!(
            r"(?i)\b(contain(s|ing)?|consist(s|ing)?|ha(s|ve)|holds?|gives?|given|describes?|starts?|begins?|there (is|are|will be)|follows?|is|are|with|includes?|features|specifies)\b|—|:"
        );
        let place = regex!(
            r"(?i)\b(line|row)s?\b|^(the |your )?(input|program)|^(each|every|a|the) (test|case)|^(you are|you're) given|^(then|next|after|finally)|^(the )?(second|third|fourth|first|last|next) (one|contains|has|—|of (them|these|which))|^(a single|one|two|three|a string) "
        );
        let is_each =
            regex!(r"(?i)^(for |in |on )?(each|every|(the )?[ij][-^]?th)\b").is_match(text);
        let has_values = regex!(r"\b(integers?|numbers|strings?) \w(_|,| and|$)").is_match(text);
        let rows = self.rows_in(text).filter(|_| !is_remark);
        // As in "the next 2t lines describe the test cases".
        let tests = self.model.called("number of tests");
        if matches!(&rows, Some((size @ Expr::Operation('*', _), _)) if size.variables() == tests) {
            return Vec::new();
        }
        let start = verb.find(text).map_or(0, |it| it.end());
        let (subject, mut content) = (&text[..start], &text[start..]);
        let unit = regex!(r"(?i)(?:(?:of|in|for) (?:each|every|the [ij][-^]?th|an?|the)|^(?:each|every|the [ij][-^]?th)) (?:of the \S+ )?([a-z]+)").captures(subject);
        let unit = unit.map(|it| it[1].to_lowercase()).filter(|it| {
            !regex!("^(input|line|row|of|next|following|first|last|file|only)").is_match(it)
        });
        let counted = unit.as_deref().and_then(|unit| self.count_of(unit));
        if let Some((size, rest)) = rows {
            content = rest;
            if !self.awaits(Some(&size)) {
                // A later sentence may name the same lines again.
                let last = self.open.last().and_then(|it| self.model[it.count].definition.clone());
                if self.is_in_rows()
                    && last == Some(size.clone())
                    && regex!(r"(?i)\b(these|those)\b").is_match(text)
                {
                    return Vec::new();
                }
                self.close(
                    self.test_depth()
                        + usize::from(
                            self.has_long_turns
                                && size.variables().iter().any(|id| {
                                    self.open.last().is_some_and(|it| it.variables().contains(id))
                                }),
                        ),
                );
                self.start_repeat(size, false);
            }
        } else if is_remark
            || !(place.is_match(text)
                || (is_each && counted.is_some())
                || (self.awaits(None) && (is_each || has_values)))
        {
            self.name_last(text);
            return Vec::new();
        }
        let is_part = regex!(r"(?i)\b(first|second|third|fourth|last|next) (line|one|of them)")
            .is_match(subject)
            && content.len() == text.len() - start;
        let mut model = self.model.clone();
        let is_repeated = (self.is_in_rows() && (self.awaits(None) || self.has_long_turns))
            || (is_each && counted.is_some() && !self.awaits(None));
        let declared = declarations::read(&mut model, content, clause, &self.bounded, is_repeated);
        let is_unnamed = |id: &Id| regex!("^(value|text)").is_match(&model[*id].name);
        let is_only_remark = declared.iter().all(is_unnamed)
            && ((is_each && !self.awaits(None)) || !regex!(r"(?i)line|input|row").is_match(text));
        if declared.is_empty()
            || is_only_remark
            || (is_each && self.is_in_rows() && !self.awaits(None) && counted.is_none())
        {
            self.name_last(text);
            return Vec::new();
        }
        self.model = model;
        self.place(&declared, counted, is_part, is_each);
        self.describe(&declared, text);
        declared
    }

    /// Adds a line to the block that it belongs to. `counted` is the count of the things that it is a line of.
    fn place(&mut self, line: &[Id], counted: Option<Id>, is_part: bool, is_each: bool) {
        let size = counted.map(Expr::Value);
        let is_open = |it: &Repeat| size.is_some() && self.model[it.count].definition == size;
        let awaited = self
            .open
            .last()
            .filter(|_| self.awaits(None))
            .and_then(|it| self.model[it.count].definition.clone());
        // As in "two lines contain strings a and b", and in "t integers, one for each test case".
        let are_lines = line.len() > 1
            && awaited == Some((line.len() as i128).into())
            && line.iter().all(|&id| self.model[id].text_length().is_some());
        let is_one_line = self.test_depth() == self.open.len()
            && awaited.is_some()
            && self.model[line[0]].size.is_some_and(|it| self.model[it].definition == awaited);
        if are_lines || is_one_line {
            self.open.pop();
            return self.body().push(Item::Line(line.into()));
        }
        match (self.open.iter().position(is_open), size) {
            _ if self.awaits(None) => self.has_long_turns = is_part && self.is_in_rows(),
            _ if self.is_in_rows()
                && self
                    .open
                    .last()
                    .is_some_and(|it| self.model.is_sized_by(line, &it.variables())) => {}
            (Some(depth), _) => self.close(depth + 1),
            (None, Some(size)) if is_part || is_each => {
                self.close(self.test_depth());
                self.start_repeat(size, false);
                self.has_long_turns = is_part;
            }
            _ if self.has_long_turns && is_part => {}
            _ => self.close(self.test_depth()),
        }
        self.body().push(Item::Line(line.into()));
    }

    fn count_of(&self, noun: &str) -> Option<Id> {
        let is_test = regex!(&format!("^{TESTS}$")).is_match(noun);
        let key = if is_test { "tests" } else { noun.get(..noun.len().min(4))? };
        self.model.called(&format!("number of {key}")).pop()
    }

    /// Notes what each count is the number of. The test cases start after theirs.
    fn describe(&mut self, line: &[Id], text: &str) {
        let tests = regex!(&format!(r"(?i)(number|amount|count) (of|\w of) (the )?{TESTS}\b"));
        if line.len() == 1
            && self.open.is_empty()
            && self.model.items.len() == 1
            && tests.is_match(text)
        {
            return self.start_tests(line[0]);
        }
        let nouns = regex!(r"(?:(?:numbers?|amount) of|,|and) (?:the )?([a-z]{3,})(?:s|ies)\b")
            .captures_iter(text);
        let nouns = Vec::from_iter(nouns.map(|it| it[1].chars().take(4).collect::<String>()));
        for (noun, &id) in nouns.iter().zip(line).filter(|_| nouns.len() <= line.len()) {
            self.model.call(&format!("number of {noun}"), id);
        }
    }

    /// A value that its own sentence left unnamed takes the first new name that has an index.
    fn name_last(&mut self, text: &str) {
        let last = self.body().last().and_then(|item| item.variables().pop());
        let Some(id) = last.filter(|&id| regex!("^(value|text)").is_match(&self.model[id].name))
        else {
            return;
        };
        let is_new = |name: &Name| !name.indices.is_empty() && self.model.find(name).is_none();
        if let Some(Token::Name(name)) =
            tokens(text).into_iter().find(|it| matches!(it, Token::Name(it) if is_new(it)))
        {
            self.model[id].name = self.model.unused_name(&stem(&name));
            self.model.name(&name, id);
        }
    }

    /// A sentence such as `1 l r — add one to each`, among the lines of the queries.
    fn form(&mut self, text: &str) -> Option<Vec<Id>> {
        let form = regex!(
            r#"^(?:"([^"]{1,12})" ?)?((?:[\w{}?!+*-]{1,9} )*[\w{}?!+*-]{1,9})(?: ?[—:,.;]| - |$)|^"([^"]{1,40})"|(?:form|format|as|is|:) "([^" ]+ [^"]{1,30})""#
        );
        let found = form.captures(text)?;
        let written =
            Vec::from_iter(found.iter().skip(1).flatten().map(|it| it.as_str())).join(" ");
        let is_marked = text.contains('"') || !written.starts_with(char::is_alphabetic);
        let last = self.body().last().cloned();
        let is_vague = |id: &Id| {
            self.model[*id].name.starts_with("value") || self.model[*id].name.starts_with("text")
        };
        let is_open = !self.is_in_rows()
            || last.is_none_or(|it| {
                matches!(it, Item::Either(_)) || it.variables().iter().all(is_vague)
            });
        if !is_marked || !is_open {
            return None;
        }
        if !self.is_in_rows() {
            let queries = ["quer", "oper", "even", "requ"]
                .into_iter()
                .find_map(|noun| self.count_of(noun))?;
            self.start_repeat(Expr::Value(queries), false);
        }
        let form = forms::read(&mut self.model, &written)?;
        Some(self.add_form(form))
    }

    /// A sentence such as "If t = 1, two integers l and r follow", after a line that holds only `t`.
    fn form_by_type(&mut self, text: &str, clause: &str) -> Option<Vec<Id>> {
        let found =
            regex!(r#"^If (\S+) (?:==?|is|equals)(?: equal)?(?: to)? ['"]?(\w+)['"]?\b(.*)"#)
                .captures(text)?;
        let [Token::Name(name)] = &tokens(&found[1])[..] else { return None };
        let kind = self.model.find(name)?.0.pop()?;
        let is_open = self.is_in_rows()
            && match &self.body()[..] {
                [Item::Line(line)] => line[..] == [kind],
                [Item::Either(_)] => true,
                _ => false,
            };
        let mut model = is_open.then(|| self.model.clone())?;
        let literal = model.add("form", Kind::Literal(found[2].into()));
        let rest = regex!(r"\b\w+ (?:more )?(?:space-separated )?integers?\b.*").find(&found[3])?;
        let fields = declarations::read(&mut model, rest.as_str(), clause, &self.bounded, true);
        self.model = model;
        Some(self.add_form([vec![literal], fields].concat()))
    }

    /// Returns its variables.
    fn add_form(&mut self, form: Vec<Id>) -> Vec<Id> {
        match self.body().last_mut() {
            Some(Item::Either(forms)) => forms.push(form.clone()),
            _ => *self.body() = vec![Item::Either(vec![form.clone()])],
        }
        form[1..].into()
    }
}
