//! The parts of a statement, by their headings.

use puzzlewise_text::Diagnostic;

use super::{Line, Markup, copied, notation};
use crate::Sample;

/// Of all the text that is read, without markup and samples.
const MAX_PROSE_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct Document {
    pub story: Vec<Line>,
    pub input: Vec<Line>,
    pub output: Vec<Line>,
    pub constraints: Vec<Line>,
    /// Explanations and notes, as they are written. They hold no rule for the input.
    pub remarks: Vec<Line>,
    pub samples: Vec<Sample>,
    /// The numbers that were taken for powers, as in `105 as 10^5`.
    pub powers: Vec<String>,
    pub is_interactive: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Input,
    Output,
    Constraints,
    Examples,
    SampleInput,
    SampleOutput,
    /// It adds nothing to the rules.
    Remarks,
    /// The same, but it may stand inside another section.
    Aside,
    Interaction,
    /// What follows is no part of the statement.
    End,
}

const HEADINGS: [(&str, Section); 11] = [
    ("(problem )?(statement|description)|task|問題文?", Section::Story),
    ("(sample|example) input|input (sample|example)|入力例", Section::SampleInput),
    ("(sample|example) output|output (sample|example)|出力例", Section::SampleOutput),
    ("input( format| specification| data)?|入力", Section::Input),
    ("output( format| specification| data)?|出力", Section::Output),
    ("(input )?constraints?|limits|制約", Section::Constraints),
    ("(example|sample)s?( tests?)?", Section::Examples),
    (
        "explanation|scoring|subtasks?|partial scores?|points|grading|hacks?|hack format|部分点|custom judge",
        Section::Remarks,
    ),
    ("hints?|follow.?up", Section::Aside),
    ("interaction( protocol)?", Section::Interaction),
    (
        r"solutions?|editorial|seen this question.*|similar questions|(\w+ .c. )?copyright .*|©.*|(\w+ ){1,2}problems|your submissions",
        Section::End,
    ),
];

/// The section that `line` starts, and the text after its colon.
fn heading(line: &str) -> Option<(Section, &str)> {
    fn names() -> String {
        HEADINGS.map(|(names, _)| format!("({})", names.replace('(', "(?:"))).join("|")
    }
    let found =
        regex!(&format!(r"(?i)^[\s#*]*(?:{}) ?#?\d* ?(?:copy)?[\s*]*(?:$|:[\s*]*)", names()))
            .captures(line)?;
    let index = found.iter().skip(1).position(|group| group.is_some())?;
    Some((HEADINGS[index].1, &line[found[0].len()..]))
}

fn split(lines: Vec<Line>) -> Vec<(Section, Vec<Line>)> {
    let mut parts = vec![(Section::Story, Vec::new())];
    let (mut is_in_examples, mut has_output) = (false, false);
    let file = regex!(r"^(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))$");
    let mut lines =
        lines.into_iter().map(|it| Line { text: notation::cleaned(&it.text), ..it }).peekable();
    while let Some(mut line) = lines.next() {
        let current = parts[parts.len() - 1].0;
        let is_note = regex!(r"(?i)^[\s#*]*notes?[\s*]*(:|$)").is_match(&line.text);
        let start = match heading(&line.text) {
            // Before the examples, a note is a part of the story.
            _ if is_note && current == Section::Constraints => Some((Section::Story, &*line.text)),
            _ if is_note && is_in_examples => Some((Section::Remarks, "")),
            // Above the examples, it is a button of the page or a single line.
            Some((Section::Aside, rest)) if !is_in_examples || !rest.is_empty() => continue,
            Some((Section::Aside, _)) => Some((Section::Remarks, "")),
            Some((Section::Input | Section::Output, rest)) if current == Section::Story => {
                if let Some(name) =
                    lines.next_if(|next| rest.is_empty() && file.is_match(next.text.trim()))
                {
                    line.text = format!("{}: {}", line.text, name.text);
                }
                heading(&line.text).filter(|(_, rest)| !file.is_match(rest.trim()))
            }
            Some((Section::End, _)) if !is_in_examples => None,
            start => start,
        };
        if let Some((section, rest)) = start {
            let is_call = regex!(r#"^(\w+ ?= ?|[\["])"#).is_match(rest);
            let section = match section {
                Section::Input if is_in_examples || has_output || is_call => Section::SampleInput,
                Section::Output if current == Section::SampleInput => Section::SampleOutput,
                Section::End => break,
                other => other,
            };
            has_output |= section == Section::Output;
            is_in_examples |= section == Section::SampleInput
                || (section == Section::Examples && rest.is_empty());
            parts.push((section, Vec::new()));
            line.text = rest.into();
            if line.text.is_empty() {
                continue;
            }
        }
        let last = parts.len() - 1;
        parts[last].1.push(line);
    }
    parts
}

/// The text of a sample, and the lines after it.
fn sample_text(lines: &[Line], is_answer: bool) -> (String, &[Line]) {
    let is_filler = |line: &Line| ["", "Copy"].contains(&line.text.trim());
    let lines = &lines[lines.iter().take_while(|line| is_filler(line)).count()..];
    let is_prose =
        |line: &Line| regex!(r"[A-Za-z]{2,} .*[A-Za-z]{2,}.*\W|[^\x00-\x7f]").is_match(&line.text);
    let is_end = |at: &usize| match lines[0].is_verbatim {
        true => !lines[*at].is_verbatim,
        false => is_answer && lines[at - 1].text.trim().is_empty() && is_prose(&lines[*at]),
    };
    let (own, rest) = lines.split_at((1..lines.len()).find(is_end).unwrap_or(lines.len()));
    let text = Vec::from_iter(own.iter().map(|line| line.text.trim_end())).join("\n");
    (text.trim_end().to_owned() + "\n", rest)
}

/// Whether `answer` runs on into words that the statement has nowhere else. A copied page goes on so.
fn has_foreign_words(answer: &str, before: &[(Section, Vec<Line>)]) -> bool {
    let is_known =
        |word: &str| before.iter().flat_map(|it| &it.1).any(|line| line.text.contains(word));
    let mut titles = answer
        .lines()
        .skip(1)
        .filter_map(|line| regex!(r"^[A-Z][a-z]+ [A-Za-z]{2,}").find(line))
        .take(8);
    titles.any(|title| !title.as_str().split(' ').all(is_known))
}

impl Document {
    pub fn new(text: &str) -> Result<Self, Diagnostic> {
        let (markup, mut document) = (Markup::of(text), Self::default());
        let parts = split(markup.lines(text));
        for (index, (section, lines)) in parts.iter().enumerate() {
            match (section, parts.get(index + 1)) {
                (Section::Story, _) => document.story.extend_from_slice(lines),
                (Section::Input, _) => document.input.extend_from_slice(lines),
                (Section::Output, _) => document.output.extend_from_slice(lines),
                (Section::Constraints, _) => document.constraints.extend_from_slice(lines),
                (Section::Remarks, _) => document.remarks.extend_from_slice(lines),
                (Section::Interaction, _) => document.is_interactive = true,
                (Section::SampleInput, Some((Section::SampleOutput, below))) => {
                    // A table has both headings above both texts.
                    let is_table = lines.iter().all(|line| line.text.trim().is_empty());
                    let (input, rest) = sample_text(if is_table { below } else { lines }, false);
                    let answer = sample_text(if is_table { rest } else { below }, true).0;
                    let is_last = index + 2 == parts.len() && markup == Markup::Plain;
                    let is_doubtful = is_last && has_foreign_words(&answer, &parts[..=index]);
                    document
                        .samples
                        .push(Sample { input, answer: Some(answer).filter(|_| !is_doubtful) });
                }
                (Section::SampleInput, _) => document
                    .samples
                    .push(Sample { input: sample_text(lines, true).0, answer: None }),
                _ => {}
            }
        }
        if document.prose().map(|line| line.text.len()).sum::<usize>() > MAX_PROSE_BYTES {
            return Err(Diagnostic::new(
                "a statement may have at most 64 KiB of text beside its samples",
            ));
        }
        document.unify_formulas(markup == Markup::Plain);
        Ok(document)
    }

    fn prose(&mut self) -> impl Iterator<Item = &mut Line> {
        [&mut self.story, &mut self.input, &mut self.output, &mut self.constraints]
            .into_iter()
            .flatten()
    }

    fn unify_formulas(&mut self, is_plain: bool) {
        self.prose().for_each(|line| line.text = notation::normalized(&line.text));
        if self.prose().any(|line| copied::has_doubled_formula(&line.text)) {
            self.prose().for_each(|line| line.text = copied::without_doubles(&line.text));
        }
        let has_power = |line: &Line| regex!(r"\d\^").is_match(&line.text);
        let has_bound = |line: &Line| line.text.contains('<');
        let mut rules = self.input.iter().chain(&self.constraints);
        // Markdown may hold pasted text too, but HTML and TeX would have kept their powers.
        if !rules.any(has_power)
            && (is_plain || self.prose().all(|line| !line.text.contains(['^', '_'])))
        {
            let Self { story, input, output, constraints, powers, .. } = self;
            let is_rule = input.iter().chain(&*constraints).any(has_bound);
            for line in input.iter_mut().chain(constraints) {
                line.text = copied::with_powers(&copied::with_indices(&line.text), powers);
            }
            for line in story.iter_mut().chain(output).filter(|_| is_rule) {
                line.text = copied::with_powers(&line.text, &mut Vec::new());
            }
        }
    }
}
