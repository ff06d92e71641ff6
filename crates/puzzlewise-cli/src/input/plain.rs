//! The fast path, for the lines that programs write: bare values, and one kind of separator.

use super::scan::Sink;
use crate::text::{Fault, Token};

/// Whether `line` can simply be split at its separators: it has no quotes, no empty cell, and
/// nothing that could mark thousands or decimals.
pub fn is_plain(line: &str) -> bool {
    let bytes = line.trim_matches(' ').as_bytes();
    if bytes.len() < 3 || is_separator(bytes[0]) {
        return false;
    }
    // No early exit, so that the compiler turns this into vector instructions.
    let mut found = 0_u8;
    for ((&byte, &next), &third) in bytes.iter().zip(&bytes[1..]).zip(&bytes[2..]) {
        let is_odd = !(is_separator(byte) | is_in_value(byte))
            | (is_separator(byte) & (next == b'0') & third.is_ascii_digit())
            | ((byte == b',') & is_separator(next) & ((next != b' ') | is_separator(third)))
            | ((byte == b'\t') & is_separator(next));
        found |= u8::from(is_odd)
            | u8::from((byte == b',') & (next != b' ')) << 1
            | u8::from((byte == b',') & (next == b' ')) << 2
            | u8::from((byte != b',') & (next == b' ')) << 3
            | u8::from(byte == b'\t') << 4;
    }
    let ends_plainly = match *bytes {
        [.., a, b, c] if is_separator(b) => {
            is_in_value(c)
                && bytes.iter().find(|&&byte| is_separator(byte))
                    == Some(if a == b',' { &a } else { &b })
        }
        [.., b, c] => is_in_value(b) && is_in_value(c),
        _ => false,
    };
    ends_plainly && found & 1 == 0 && found.count_ones() <= 1
}

/// Passes on the words between commas, spaces and tabs, and counts them.
pub fn scan<'a>(line: Token<'a>, sink: &mut impl Sink<'a>) -> Result<usize, Fault> {
    let (mut count, mut start) = (0, 0);
    let ends =
        line.text.bytes().enumerate().filter(|&(_, byte)| is_separator(byte)).map(|(at, _)| at);
    for end in ends.chain([line.text.len()]) {
        if start < end {
            sink.value(Token { text: &line.text[start..end], start: line.start + start })?;
            count += 1;
        }
        start = end + 1;
    }
    Ok(count)
}

#[inline(always)]
fn is_separator(byte: u8) -> bool {
    (byte == b' ') | (byte == b',') | (byte == b'\t')
}

#[inline(always)]
fn is_in_value(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | (byte == b'.') | (byte == b'-') | (byte == b'+') | (byte == b'#')
}

#[test]
fn only_one_kind_of_separator_is_plain() {
    for line in ["1 2 3", "  10  0.5 -3e2 ", "1,2,0", "1, 2, 30", "1\t#\tnan"] {
        assert!(is_plain(line), "{line:?}");
    }
    for line in [
        "1,000",
        "1 000",
        "1,500 2,500",
        "1,5\t2",
        "1\t2,5",
        "1,,2",
        "1, ,2",
        ",1,2",
        "1\t\t2",
        "1;2",
        "1 \"2\"",
    ] {
        assert!(!is_plain(line), "{line:?}");
    }
}
