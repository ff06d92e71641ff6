//! The characters, or the values, that a list in words allows.

use crate::formula::{Token, tokens};

const SIGNS: [(&str, &str); 17] = [
    ("space|blank", " "),
    ("dot|period|full stop", "."),
    ("comma", ","),
    ("dash(?:e)?|hyphen|minus(?: sign)?", "-"),
    ("plus(?: sign)?", "+"),
    ("underscore", "_"),
    ("asterisk|star", "*"),
    ("question mark", "?"),
    ("exclamation (?:mark|point)", "!"),
    ("hash(?:e)?", "#"),
    ("slash(?:e)?", "/"),
    ("colon", ":"),
    ("square bracket", "[]"),
    ("parenthes[ie]|round bracket", "()"),
    ("zeroe?", "0"),
    ("one", "1"),
    ("binary(?: digit)?|bit", "01"),
];

const FILLERS: &str = "a an the and or of only either both any some english latin alphabet alphabets alphabetic alphabetical letter letters \
    character characters symbol symbols sign signs special following set from in with also can be may is are each i e case \
    exclusively solely entirely just contains contain consists consist which that opening closing open close brackets bracket \
    empty single possibly inclusive non-empty exactly type types two three four kinds values value integers numbers digit digits \
    , . ( ) { } [ ] : ; / -";

fn span(first: char, last: char) -> String {
    (first..=last).collect()
}

fn is_filler(word: &str) -> bool {
    // A capital `A` is a letter.
    FILLERS
        .split_whitespace()
        .any(|other| other == word || (word.len() > 1 && other.eq_ignore_ascii_case(word)))
}

/// `None` if some word of `text` is not understood.
pub fn characters(text: &str) -> Option<String> {
    let range = regex!(
        r#"(?:between |from )?['"]?\b(\w)\b['"]? ?(?:-|to|through|\.\.\.?) ?['"]?\b(\w)\b['"]?|between ['"]?(\w)['"]? and ['"]?(\w)['"]?"#
    );
    let text = &regex!(r"((?:^|or |and |, ))([-a])(,|$| or| and)").replace_all(text, "$1'$2'$3");
    let mut set = String::new();
    for found in range.captures_iter(text) {
        let ends =
            Vec::from_iter(found.iter().skip(1).flatten().flat_map(|it| it.as_str().chars()));
        set += &span(ends[0], ends[1]);
    }
    let (has_range, rest) = (!set.is_empty(), range.replace_all(text, " "));
    let case = regex!(
        r"(?i)\b(?:(lower|small)|(upper|capital|big|large))(?:[- ]?cased?)?\b|(printable|visible)( ascii)?|(ascii)|(alphanumeric)"
    );
    let (mut classes, mut named) = (String::new(), String::new());
    for found in case.captures_iter(&rest) {
        classes += &match (found.get(1), found.get(2), found.get(6)) {
            (Some(_), ..) => span('a', 'z'),
            (_, Some(_), _) => span('A', 'Z'),
            (.., Some(_)) => span('a', 'z') + &span('A', 'Z') + &span('0', '9'),
            _ => span(' ', '~'),
        };
    }
    let rest = case.replace_all(&rest, " ");
    let signs = regex!(&format!(
        r#"(?i)'.'|"."|\b(?:{})s?\b"#,
        SIGNS.map(|(names, _)| format!("({names})")).join("|")
    ));
    for found in signs.captures_iter(&rest) {
        named += found
            .iter()
            .skip(1)
            .position(|it| it.is_some())
            .map_or(&found[0][1..found[0].len() - 1], |at| SIGNS[at].1);
    }
    let rest = signs.replace_all(&rest, " ").replace("'s", "");
    for token in tokens(&rest) {
        match token {
            Token::Number(digit) if digit.len() == 1 => named += digit,
            Token::Quoted(list) if !list.contains(' ') => named += list,
            _ if is_filler(token.word()) || token.word() == "s" => {}
            _ if token.word().chars().count() == 1 => named += token.word(),
            _ => return None,
        }
    }
    // In "the letters 'a' and 'b'", the noun adds nothing.
    let has =
        |is_wanted: fn(&char) -> bool| set.chars().chain(named.chars()).any(|c| is_wanted(&c));
    let is_listed = has(char::is_ascii_alphabetic)
        && (has_range
            || !text.contains("etters and")
                && !text.contains("etters,")
                && !text.contains("etters or"));
    if classes.is_empty() && regex!(r"(?i)letter|english|latin").is_match(text) {
        classes = span('a', 'z') + &span('A', 'Z');
    }
    let digits = if text.contains("digit") && !has(char::is_ascii_digit) {
        span('0', '9')
    } else {
        String::new()
    };
    Some([set.as_str(), &named, &digits, if is_listed { "" } else { &classes }].concat())
        .filter(|it| !it.is_empty())
}

/// Those of a list such as `0, 1, or 2` or `"add" or "remove"`.
pub fn choices(text: &str) -> Option<Vec<String>> {
    let (mut all, mut sign) = (Vec::new(), "");
    for token in tokens(&text.replace("'s", "")) {
        match token {
            Token::Number(digits) => all.push(format!("{}{digits}", std::mem::take(&mut sign))),
            Token::Quoted(word) if !word.contains([' ', '"']) => all.push(word.into()),
            Token::Sign("-") => sign = "-",
            _ if token.word().len() == 1
                && token.word() != "a"
                && token.word().starts_with(char::is_alphabetic) =>
            {
                all.push(token.word().into())
            }
            _ if is_filler(token.word()) && !["[", "from"].contains(&token.word()) => {}
            _ => return None,
        }
    }
    // `1-9` is a range.
    (!all.is_empty() && !regex!(r"\d ?- ?\d").is_match(text)).then_some(all)
}
