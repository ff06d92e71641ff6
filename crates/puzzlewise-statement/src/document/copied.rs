//! Undoing what a browser does to formulas when they are copied as text.

use regex_lite::Captures;

/// No formula that is copied twice is longer.
const MAX_FORMULA: usize = 80;

/// `text` with each formula on the line of its sentence again.
pub fn rejoined(text: &str) -> String {
    // KaTeX puts an index or an exponent on a line of its own, and a zero-width space below an index.
    let text = regex!(" \n(.{1,12})\n\u{200b}\n ?").replace_all(text, "_{$1}");
    let text = regex!(r"(?m)([≤<×].*\d) \n([−-]?\w{1,6})\n ").replace_all(&text, "$1^{$2}");
    // MathJax ends the line after each formula.
    let has_breaks = regex!(r"≤\S+\n\)").is_match(&text);
    let breaks = regex!(r"\n([),;:]| [^\s\d.#*]|\.(?: [A-Z]|\n\n)|-th)");
    if has_breaks { breaks.replace_all(&text, "$1").into() } else { text.into() }
}

/// Where two copies of one formula meet, and where the second ends. The second may be in TeX.
fn second_copy(text: &str) -> Option<(usize, usize)> {
    let is_shown = |&(_, c): &(usize, char)| !" ^_{}".contains(c);
    let shown = Vec::from_iter(text.char_indices().filter(is_shown).take(2 * MAX_FORMULA));
    (1..=shown.len() / 2).rev().find_map(|half| {
        let (first, second) = shown[..2 * half].split_at(half);
        first.iter().zip(second).all(|(a, b)| a.1 == b.1).then_some(())?;
        let (last, letter) = second[half - 1];
        let end = last + letter.len_utf8();
        let is_whole = !text[end..].starts_with(char::is_alphanumeric);
        // Copies touch each other, but the words of `1 1` do not.
        (is_whole && !text[..second[0].0].ends_with(' ')).then_some((second[0].0, end))
    })
}

pub fn has_doubled_formula(line: &str) -> bool {
    // `1 <= a_1 <= a_2` starts like one too, but goes on.
    let is_doubled = |text: &str| {
        second_copy(text)
            .is_some_and(|(half, end)| text[..half].contains('<') && !text[end..].starts_with('_'))
    };
    is_doubled(line) || line.match_indices('(').any(|(at, _)| is_doubled(&line[at + 1..]))
}

pub fn without_doubles(line: &str) -> String {
    let (mut kept, mut rest) = (String::new(), line);
    while let Some(letter) = rest.chars().next() {
        let is_start = kept.is_empty() || kept.ends_with([' ', '(', '"', '\'']);
        let copy = (is_start && letter != ' ').then(|| second_copy(rest)).flatten();
        let (start, end) = copy.unwrap_or((0, letter.len_utf8()));
        kept += &rest[start..end];
        rest = &rest[end..];
    }
    kept
}

/// Reads `ai,j` as a_{i,j}.
pub fn with_indices(line: &str) -> String {
    regex!(r"\b([A-Za-z])i,([j\d])\b|(\.\.\.,? ?[A-Za-z])i,([a-z])\b")
        .replace_all(line, "$1${3}_{i,$2$4}")
        .into()
}

/// Reads `105` as 10^5 and `231 - 1` as 2^31 - 1, and adds each such change to `changes`.
pub fn with_powers(line: &str, changes: &mut Vec<String>) -> String {
    // As in `100 <= a <= 105`.
    if regex!(r"\b(9\d|10[01]) ?<").is_match(line) {
        return line.into();
    }
    let number = regex!(
        r"(^|[^\w.^{])(10(?:[2-9]|1[0-8]|10{2,6}|-\d\d?)|2(?:1[5-9]|20|2[89]|3[0-2]|53|6[0-4]))\b(\.\d|\^)?"
    );
    let restore = |found: &Captures<'_>| {
        let (base, exponent) = found[2].split_at(if found[2].starts_with('2') { 1 } else { 2 });
        if found.get(3).is_some() {
            return found[0].to_owned();
        }
        let change = format!("{} as {base}^{exponent}", &found[2]);
        changes.extend((!changes.contains(&change)).then_some(change));
        format!("{}{base}^{exponent}", &found[1])
    };
    regex!(r"(sum of n)2\b").replace_all(&number.replace_all(line, restore), "$1^2").into()
}
