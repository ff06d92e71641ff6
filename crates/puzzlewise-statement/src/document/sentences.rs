//! Sentences, and the remarks in brackets inside them.

use regex_lite::Captures;

use super::Line;

/// A line of wrapped text is at least so long.
const FULL_LINE: usize = 50;

pub fn text_of(lines: &[Line]) -> String {
    Vec::from_iter(lines.iter().map(|line| &*line.text)).join(" ")
}

pub fn sentences(lines: &[Line]) -> Vec<String> {
    let mut paragraphs = Vec::<String>::new();
    let mut is_open = false;
    for Line { text, is_verbatim } in lines {
        let is_formula = regex!(r"^[^ ]+( . [^ ]+)* ?(<|[=!>]=)").is_match(text);
        match paragraphs.last_mut().filter(|_| is_open && !is_formula && !text.is_empty()) {
            Some(paragraph) => *paragraph += &format!(" {text}"),
            None => paragraphs.push(text.clone()),
        }
        is_open = !is_verbatim
            && text.len() >= FULL_LINE
            && !text.ends_with(['.', ':'])
            && regex!("[a-z]{2} [a-z]{2}").is_match(text);
    }
    paragraphs.iter().flat_map(|paragraph| split(&closed(paragraph))).collect()
}

/// Authors often leave the last bracket of a formula open.
fn closed(paragraph: &str) -> String {
    let is_open = |text: &str| text.matches('(').count() > text.matches(')').count();
    let dashes = paragraph.match_indices(" —").filter(|_| is_open(paragraph)).take(8);
    match dashes.map(|(at, _)| paragraph.split_at(at)).find(|(before, _)| is_open(before)) {
        Some((before, after)) => format!("{before}){after}"),
        None => paragraph.into(),
    }
}

fn split(paragraph: &str) -> Vec<String> {
    let (mut all, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    // A character in quotes is passed over.
    for mark in
        regex!(r#"'.'|".{1,2}"|\.\.\.|\b(i\. ?e|e\. ?g|etc)\.|[()]|[.?] |。"#).find_iter(paragraph)
    {
        match mark.as_str() {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            ". " | "? " | "。" if depth == 0 => {
                all.push(&paragraph[start..mark.end()]);
                start = mark.end();
            }
            _ => {}
        }
    }
    all.push(&paragraph[start..]);
    all.into_iter().map(str::trim).filter(|it| it.len() > 1).map(String::from).collect()
}

/// `sentence` with its bounds in brackets, as in "an integer n (1 <= n <= 9)". Kattis often leaves those out.
pub fn with_bounds_aside(sentence: &str) -> String {
    const TERM: &str = r"-? ?[\w|(](?:[\w{}|^*+/()-]|\.\d|,\w\}| [-+*/] )*";
    let bound = regex!(&format!(
        r"(\b(?:integer|number)s? |(?:,| with| where| satisfying| such that|,? in the range|, (?:with|where|satisfying|such that)) )((?:{TERM}(?:, ?[A-Za-z]\w*)* ?[<>]=? ?(?:{TERM}(?:, ?(?:{TERM}|\.\.\.))* ?[<>]=? ?)*{TERM}(?:, ?[A-Za-z]\b)*)(?:, {TERM} ?[<>!]=? ?{TERM}(?: ?[<>]=? ?{TERM})?)*)"
    ));
    let aside = |found: &Captures<'_>| {
        let span = found.get(0).map_or(0..0, |it| it.range());
        let (before, after) = (&sentence[..span.start], &sentence[span.end..]);
        let is_open = |text: &str| text.matches('(').count() != text.matches(')').count();
        let is_part = is_open(before)
            || is_open(&found[2])
            || regex!(r"^\w*\(").is_match(&found[2])
            || regex!("^ ?[<>]").is_match(after);
        let goes_on = found[1] == *", "
            && (before.contains('<') || found[2].starts_with(char::is_alphabetic));
        let is_condition = regex!(r"(?i)\b(if|when|for|every)\b[^,]*$|^if").is_match(before);
        if is_part || goes_on || is_condition {
            return found[0].to_owned();
        }
        // After its noun, the formula also names the variables.
        let names = regex!("[<>]=?")
            .split(&found[2])
            .map(str::trim)
            .filter(|it| it.starts_with(char::is_alphabetic));
        let names = Vec::from_iter(names.take(1)).concat();
        let has_noun = found[1].starts_with(char::is_alphabetic);
        if has_noun {
            format!("{}{names} ({})", &found[1], &found[2])
        } else {
            format!(" ({})", &found[2])
        }
    };
    bound.replace_all(sentence, aside).into()
}

/// `sentence` without its remarks in brackets, and those. The brackets of a formula stay.
pub fn asides(sentence: &str) -> (String, Vec<String>) {
    let (mut rest, mut asides, mut starts) = (String::new(), Vec::new(), Vec::new());
    for piece in regex!(r#"'.'|"."|."#).find_iter(sentence).map(|piece| piece.as_str()) {
        if piece == "(" {
            starts.push(rest.len());
        }
        rest += piece;
        let Some(start) = starts.pop_if(|_| piece == ")").filter(|_| starts.is_empty()) else {
            continue;
        };
        let inside = &rest[start + 1..rest.len() - 1];
        let is_call = rest[..start].ends_with(char::is_alphanumeric);
        let has_words = regex!(r"[a-z]{2} [a-z]| [a-z]{3}\b[^.]|^[\w-]*[a-z]{5}$").is_match(inside);
        if inside.contains(['<', '>', '=']) || (has_words && !is_call) {
            asides.push(inside.trim().into());
            rest.truncate(rest[..start].trim_end().len());
        }
    }
    (rest, asides)
}
