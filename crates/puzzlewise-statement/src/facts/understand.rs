//! Reading one sentence: as a whole if that can be done, and else in parts, with a look at what is left.

use super::phrases::TABLE;
use super::resolve::Scope;
use super::{Claim, Fact, Findings, Property, Strength};
use crate::document::asides;
use crate::formula::{Expr, Id, Token, tokens};
use crate::model::Model;

/// A longer clause is matched with no phrase, and so many are tried in all. Both bound the time.
const MAX_CLAUSE: usize = 300;
const MAX_TRIES: usize = 1500;
const MAX_CLAIMS: usize = 200;

/// Words that introduce a rule, and add nothing to it.
const LEAD: &str = r"(?i)^(?:(?:also|additionally|moreover|furthermore|besides|in addition|finally|here|and|but|that is|i\.e\.|in other words|formally|in particular|where|such that|that|in this (?:version|problem|subproblem)(?: of the problem)?|(?:in|for) (?:each|every|all|any) (?:test ?case|test|query|(?:valid )?[ij]\b)s?|notice that|if i ?!= ?j(?:, then)?|i ?!= ?j implies|in a single input),? |(?:an? )?additional constraints? (?:on|of|in) the input(?: is)?:?(?: |$)|(?:please )?note(?: that|:) |(?:it(?: is|'s)|you are|we)(?: also)? guaranteed?,?(?: that)?,? |(?:the )?(?:given )?(?:input|test ?cases?|tests|data)(?: data)? (?:is |are |will be )?(?:generated|given|designed|guaranteed?s?|chosen|such)(?: in such a way| in a way| such| so| to be such)?(?: that)? |you (?:may|can)(?: safely)? assume(?: that)? |assume(?: that)? |the following (?:inequality|condition|constraint)s? holds?[:,]? )+";

/// Words after a rule that add nothing to it.
const TAIL: &str = r"(?i)(?:[ ,]+(?:inclusive(?:ly)?|respectively|(?:always )?holds?|is satisfied|if it is non-empty|(?:if|for|when) \(?i ?!= ?j\)?|\(?(?:for (?:all|each|every) )?[ij] = 1, ?(?:2, ?)?\.\.\.,? ?\w\)?|as well|too|or,?|(?:in|for|within) (?:each|every|a|one|a single|any) (?:test ?case|test|query)|for (?:all|each|every|any)(?: valid| possible)?(?: index| indices)? \w(?:(?:,| and) \w)?(?: from \d to [\w-]+)?)|[.,;:。 ])+$";

/// A sentence with one of these is a rule wherever it stands.
const PROMISES: &str = r"(?i)guaranteed|guarantees?,? that|(?:we|also) guarantee|(?:input|tests?|cases?|data) (?:is|are|will be) generated|^(?:an )?additional constraint|^the (?:answer|result) (?:will )?(?:always )?fits?\b";

/// What one may assume is often about the story's world, as that both play well. With one of these, it may be a rule.
const ASSUMPTIONS: &str = r"(?i)\b(?:input|test|given|exist|possible|solution|answer|consistent|contain|fit|all\b.* (?:calls|walls|valid))|\d";

/// A sentence about the input that still has one of these, once all known phrases are gone, may be a rule.
const WARNINGS: &str = r"(?ix) \b(?: distinct | unique | different | pairwise | permutation | sorted | (?:in|de)creasing | (?:a|de)scending
    | even\b | odd\b | prime | powers?\ of\ (?:two|ten|\d) | divisib | multiple\ of | connected\b(?:\ graph|$) | acyclic | convex | valid\b | no\ two | non-overlap | non-intersect
    | leading\ zero | randomly | balanced | palindrom | simple\ polygon | rotated | twice | (?:perfect|complete|full)\ binary )";

/// In the section on the input, these count too.
const INPUT_WARNINGS: &str = r"(?ix) [<>] | != | \b(?: exactly | at\ least | at\ most | no\b | none | never | always | exceed | (?:more|less|greater|smaller|larger|longer)\ than
    | cannot | can't | (?:does|do|will|is|are)\ ?n[o']t | must | coincide | intersect | same\b | correct\b | only\b | between\ -?\d | clockwise | modulo | (?:appear|occur)s\b | ^the\ sum\ of | reach )";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Each sentence is a rule.
    Constraint,
    Input,
    Story,
    Output,
}

pub struct Reader<'a> {
    model: &'a Model,
    context: Vec<Id>,
    findings: Findings,
    sentence: String,
    tries: usize,
    /// The characters that the sentences about each string quote.
    quoted: Vec<(Id, String)>,
}

fn is_promise(text: &str) -> bool {
    let is_assumed = regex!(r"(?i)(?:may|can)(?: safely)? assume").is_match(text)
        && [regex!(ASSUMPTIONS), regex!(WARNINGS), regex!(INPUT_WARNINGS)]
            .iter()
            .any(|it| it.is_match(text));
    is_assumed
        || regex!(PROMISES).is_match(&regex!(r"(?:not|n't) guaranteed").replace_all(text, ""))
}

fn trimmed(text: &str) -> String {
    regex!(TAIL).replace(&regex!(LEAD).replace(text.trim(), ""), "").into()
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (context, findings, sentence, tries, quoted) = Default::default();
        Self { model, context, findings, sentence, tries, quoted }
    }

    fn scope(&self) -> Scope<'_> {
        Scope { model: self.model, context: &self.context, subject: None }
    }

    pub fn forget_context(&mut self) {
        self.context.clear();
    }

    fn claim(&mut self, facts: Vec<Fact>, strength: Strength) {
        if self.findings.claims.len() >= MAX_CLAIMS {
            self.give_up();
        } else if !facts.is_empty() {
            self.findings.claims.push(Claim { facts, sentence: self.sentence.clone(), strength });
        }
    }

    fn give_up(&mut self) {
        self.findings.unread.push(self.sentence.clone());
    }

    pub fn sentence(&mut self, text: &str, role: Role, declared: &[Id]) {
        self.sentence = text.into();
        if !declared.is_empty() {
            self.context = declared.into();
        }
        let is_rule = role == Role::Constraint || (is_promise(text) && declared.is_empty());
        let (main, asides) = asides(text);
        match role {
            _ if is_rule => {
                let is_read = self.rule(text)
                    || (!asides.is_empty()
                        && self.rule(&main)
                        && asides.iter().all(|it| self.aside(it)));
                if !is_read {
                    self.give_up();
                }
            }
            Role::Input => {
                self.note_quoted(text);
                let are_read = Vec::from_iter(asides.iter().map(|it| self.aside(it)));
                let is_read =
                    (declared.is_empty() && self.rule(&main)) || self.description(&main, true);
                if !is_read || are_read.contains(&false) {
                    self.give_up();
                }
            }
            Role::Story => self.story(&main),
            _ => {}
        }
    }

    fn aside(&mut self, text: &str) -> bool {
        self.rule(text) || self.description(text, true)
    }

    /// Whether all of `text` was understood.
    fn rule(&mut self, text: &str) -> bool {
        let text = &trimmed(text);
        if text.is_empty() {
            return true;
        }
        if let Some(facts) = self.scope().formula(text) {
            // Beside a range of places, a bound may hold for only some of them.
            let is_whole = |fact: &Fact| matches!(fact, Fact::Relation(it) if !it.has(&|part| matches!(part, Expr::At(..))));
            // `2k` may be a power that copying has flattened.
            let is_plain = facts.iter().all(is_whole)
                && !regex!(r"\b2[a-z]\b|\b10\d{3}\b").is_match(text)
                && !regex!(r"\b[ij] ?[<>!]|[<>]=? ?[ij]\b").is_match(&self.sentence);
            self.claim(
                facts,
                if is_plain && !self.sentence.contains(" or") {
                    Strength::Formula
                } else {
                    Strength::Phrase
                },
            );
            return true;
        }
        self.clauses(text).map(|facts| self.claim(facts, Strength::Phrase)).is_some()
    }

    /// A clause, or several that are joined. A later one may leave out its subject.
    fn clauses(&mut self, text: &str) -> Option<Vec<Fact>> {
        if let Some(facts) = self.clause(text) {
            return Some(facts);
        }
        let joints = regex!(
            r"(?i),? (?:and|but|where|when|if|for(?: all| each| every| any)?|that is,?|i\.e\.,?) |[,;:] "
        );
        joints.find_iter(text).filter(|_| text.len() <= MAX_CLAUSE).find_map(|joint| {
            let (first, rest) = (&text[..joint.start()], &text[joint.end()..]);
            let mut facts = self.clause(first)?;
            let context = self.context.clone();
            let subject = regex!(r"^(.*?) (?:is|are|consists?|contains?|has|have|does|do|will)\b")
                .captures(first);
            self.context =
                subject.and_then(|it| self.scope().variables(&it[1])).unwrap_or(context.clone());
            let more = match regex!("if|when|for|where").is_match(joint.as_str()) {
                // Only a range of places may qualify a rule.
                true => self.scope().formula(&trimmed(rest)).filter(Vec::is_empty),
                false => ["", "it ", "it is "]
                    .into_iter()
                    .find_map(|start| self.clauses(&format!("{start}{}", trimmed(rest)))),
            };
            self.context = context;
            facts.extend(more?);
            Some(facts)
        })
    }

    fn clause(&mut self, text: &str) -> Option<Vec<Fact>> {
        self.tries += 1;
        (text.len() <= MAX_CLAUSE && self.tries <= MAX_TRIES).then_some(())?;
        let (text, scope) = (&trimmed(text), self.scope());
        let mut phrases = TABLE.clauses.iter().filter(|it| it.pattern.is_match(text));
        scope
            .formula(text)
            .or_else(|| phrases.find_map(|it| it.facts(&it.pattern.captures(text)?, scope)))
    }

    /// Takes the known phrases out of `text`, and tells whether the rest is harmless.
    fn description(&mut self, text: &str, is_input: bool) -> bool {
        let mut rest = text.to_owned();
        self.tries += 1;
        for phrase in TABLE.parts.iter().filter(|_| text.len() <= 2 * MAX_CLAUSE) {
            let Some(found) = phrase.pattern.captures(&rest).filter(|_| self.tries <= MAX_TRIES)
            else {
                continue;
            };
            let Some(span) = found.get(0).map(|it| it.range()) else { continue };
            let near = self.subjects_near(&rest, span.start, is_input);
            let all = match phrase.needs_no_subject() {
                true => Vec::from_iter(phrase.facts(&found, self.scope())),
                false => Vec::from_iter(near.iter().filter_map(|ids| {
                    phrase.facts(&found, Scope { context: ids, ..self.scope() })
                })),
            };
            let is_warning =
                regex!(WARNINGS).is_match(&found[0]) || (is_input && !found[0].contains("binary"));
            if all.is_empty() {
                continue;
            }
            rest.replace_range(span, " ");
            let strength = if is_warning && !phrase.is_about_graph() {
                Strength::Phrase
            } else {
                Strength::Guess
            };
            self.claim(all.concat(), strength);
        }
        // What a value means, as in "if t = 1, ...", is no rule.
        let rest = regex!(r"(?i)\b(if|otherwise|whether|means?|denot\w+|indicat\w+|represent\w+|describ\w+|(?:maximum|minimum|maximal|minimal|(?:number|length|size|order) of))\b[^;—]*").replace_all(&rest, "");
        !(regex!(WARNINGS).is_match(&rest) || (is_input && regex!(INPUT_WARNINGS).is_match(&rest)))
    }

    /// The groups of variables that a phrase at `place` in `text` may be about.
    fn subjects_near(&self, text: &str, place: usize, is_input: bool) -> Vec<Vec<Id>> {
        let named = |text: &str| {
            let all = tokens(text);
            let is_article = |at: usize| {
                all[at].word().eq_ignore_ascii_case("a")
                    && all.get(at + 1).is_some_and(|it| it.word().len() > 3)
            };
            let names = all.iter().enumerate().filter_map(|(at, it)| {
                if let Token::Name(it) = it { Some(it).filter(|_| !is_article(at)) } else { None }
            });
            let ids = names.filter_map(|name| Some(self.scope().find(name)?.0));
            Vec::from_iter(ids.filter(|ids| self.model.is_plural(ids[0])))
        };
        let (before, after) = (named(&text[..place]), named(&text[place..]));
        let is_adjective = !regex!(r"\b(of|is|are|in|with)\b[\w ]{0,12}$|, $")
            .is_match(&text[..place])
            && !regex!(r"(?i)^\W*(consist|contain|of|in|sorted in)").is_match(&text[place..]);
        let (ahead, behind) = (after.first(), before.last());
        match () {
            _ if is_input && !self.context.is_empty() => vec![self.context.clone()],
            _ if regex!(r"\b(two|three|both|each)\b").is_match(text) => [before, after].concat(),
            _ if before.is_empty() && after.is_empty() => vec![Vec::new()],
            _ => Vec::from_iter(
                if is_adjective { ahead.or(behind) } else { behind.or(ahead) }.cloned(),
            ),
        }
    }

    fn story(&mut self, text: &str) {
        let is_about_input = regex!(
            r"(?i)^(you(?: are|'re| will be)(?: also)? given|(?:also )?given|there (is|are|exists?) (an?|\w) |we (have|are given)|you have (an?|two)|\w+ (is|are) (sorted|given))"
        );
        let task = regex!(
            r"(?i)\b(return|find|determine|check|tasked|output|print|count|calculate|compute|your task|you (?:need|should|have to|can|must|want|will [^b]\w+)|write a|a move|partition|remove)\b"
        );
        let order = regex!(r", ([a-z]+) (?:the|all|an?|it|any|each|exactly) ").captures_iter(text);
        let order = order
            .filter(|it| !["and", "where", "with", "of", "in", "but", "every"].contains(&&it[1]))
            .filter_map(|it| it.get(0));
        let given = &text[..task
            .find(text)
            .into_iter()
            .chain(order)
            .map(|it| it.start())
            .min()
            .unwrap_or(text.len())];
        let is_general =
            regex!(r"^(All|No two|Every element|Each element|There is (only|exactly) one)\b")
                .is_match(text);
        if is_general
            && (regex!(WARNINGS).is_match(text) || text.contains("repeated"))
            && !self.rule(text)
        {
            return self.give_up();
        }
        if is_about_input.is_match(text) {
            let is_harmless = self.description(given, false);
            let names = tokens(given)
                .into_iter()
                .filter_map(|it| if let Token::Name(it) = it { Some(it) } else { None });
            let named = Vec::from_iter(
                names.filter(|it| it.base != "a").filter_map(|it| Some(self.model.find(&it)?.0[0])),
            );
            // "There are n different candies" only counts them.
            let only_counts = !named.iter().any(|&id| self.model.is_plural(id))
                && !regex!(WARNINGS).is_match(&regex!("unique|different").replace_all(given, ""));
            if !is_harmless && !named.is_empty() && !only_counts {
                self.give_up();
            }
            return;
        }
        for phrase in
            TABLE.parts.iter().filter(|it| it.is_about_graph() && text.len() <= 2 * MAX_CLAUSE)
        {
            let facts =
                phrase.pattern.captures(text).and_then(|it| phrase.facts(&it, self.scope()));
            self.claim(facts.unwrap_or_default(), Strength::Guess);
        }
    }

    fn note_quoted(&mut self, text: &str) {
        let letters = tokens(text)
            .into_iter()
            .filter_map(|it| if let Token::Quoted(it) = it { Some(it) } else { None });
        let letters = String::from_iter(letters.filter(|it| it.chars().count() == 1));
        let strings = self
            .context
            .iter()
            .filter(|&&id| self.model[id].text_length().is_some() && !letters.is_empty());
        self.quoted.extend(strings.map(|&id| (id, letters.clone())));
    }

    /// A string whose alphabet no phrase has given has the characters that were quoted for it.
    pub fn finish(mut self) -> Findings {
        for id in self.model.fields() {
            let letters =
                String::from_iter(self.quoted.iter().filter(|it| it.0 == id).map(|it| &*it.1));
            let is_alphabet = |fact: &Fact| matches!(fact, Fact::Property(other, Property::Alphabet(_)) if *other == id);
            if !letters.is_empty()
                && !self.findings.claims.iter().flat_map(|it| &it.facts).any(is_alphabet)
            {
                self.claim(vec![Fact::Property(id, Property::Alphabet(letters))], Strength::Guess);
            }
        }
        self.claim(vec![Fact::Graph("tree")], Strength::Guess);
        self.findings
    }
}
