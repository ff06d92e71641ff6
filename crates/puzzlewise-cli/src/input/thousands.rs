//! Marks that may group the digits of one number, and so cannot be trusted to part two.

use crate::text::{Fault, Token, clipped};

/// Whether `text` is `1,500` or `12,345,678`, with `mark` for the comma.
pub fn is_grouped(text: &str, mark: impl Fn(char) -> bool) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let text = text.trim_start_matches(['+', '-', '−']);
    let whole = if mark('.') { text } else { text.split('.').next().unwrap_or(text) };
    let mut groups = whole.split(mark);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && first.len() < whole.len()
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

pub fn fault(number: Token<'_>) -> Fault {
    number.fault(format!("`{}` may be one number with its thousands marked", clipped(number.text, 40)))
        .help("remove the marks from within numbers; or, for separate values, put brackets around them")
}

/// Checks a line outside brackets, on which commas or spaces part the values.
pub fn check(line: Token<'_>) -> Result<(), Fault> {
    let text = line.text;
    let is_digit = |c: char| c.is_ascii_digit();
    for (at, _) in text.match_indices(" 0") {
        // `1 000`, but not `017 004`, where every value is padded.
        let start = text[..at].trim_end_matches(is_digit).len();
        let end = text.len() - text[at + 1..].trim_start_matches(is_digit).len();
        if at - start < 3
            && !text[..start].ends_with('.')
            && is_grouped(&text[start..end], |c| c == ' ')
        {
            return Err(fault(line.part(&text[start..end])));
        }
    }
    if text.is_ascii() && !text.contains(',') {
        return Ok(());
    }
    let chunks = text.split_ascii_whitespace().map(|chunk| chunk.trim_end_matches([',', ';']));
    let mut chunks = chunks.filter(|chunk| chunk.contains(|c: char| c.is_ascii_digit()));
    let has_several = chunks.clone().nth(1).is_some();
    chunks.try_for_each(|chunk| {
        if has_several && is_grouped(chunk, is_mark) {
            return Err(fault(line.part(chunk)));
        }
        padded_group(chunk).map_or(Ok(()), |number| Err(fault(line.part(number))))
    })
}

fn is_mark(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// The first such text as `1,000`: nobody writes the value 0 as `000`.
fn padded_group(chunk: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    chunk.match_indices(is_mark).find_map(|(at, mark)| {
        let (before, after) = (&chunk[..at], &chunk[at + mark.len()..]);
        let is_padded = after.starts_with('0')
            && after.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
            && before.ends_with(is_digit);
        is_padded.then(|| &chunk[before.trim_end_matches(is_digit).len()..at + mark.len() + 3])
    })
}
