//! The words, numbers and signs of a sentence. Any word may be the name of a variable.

/// As in `a_{i,j}`, `grid[0][1]` or `words[i].length`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Name {
    pub base: String,
    pub indices: Vec<String>,
    pub is_length: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    Name(Name),
    Number(&'a str),
    /// Without its quotes.
    Quoted(&'a str),
    Sign(&'a str),
}

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten";

pub fn number_word(word: &str) -> Option<usize> {
    NUMBER_WORDS.split(' ').position(|other| other.eq_ignore_ascii_case(word))
}

impl Name {
    /// As it reads once its subscripts are lost.
    pub fn flat(&self) -> String {
        (self.base.clone() + &self.indices.concat()).replace(['_', ' '], "")
    }
}

impl Token<'_> {
    /// The text of a name with no index, or of a sign.
    pub fn word(&self) -> &str {
        match self {
            Self::Name(name) if name.indices.is_empty() && !name.is_length => &name.base,
            Self::Sign(sign) => sign,
            _ => "",
        }
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let token = regex!(
        r#"(?x) (\B'(?:[^']{1,30}|')' | "(?:[^"]{1,60}|")")
        | (\d+(?:\.\d+)?(?:e\d+)?)
        | ((?:[A-Za-z]\w*?\.val(?:ue)?\b|[A-Za-z][A-Za-z0-9]*|@)(?:'s\b|'t\b|[-^](?:th|st)\b)?)
          ((?:_\{(?:[^{}]|\{[^{}]*\})*\} | _[A-Za-z0-9]+ | \[(?:[^\[\]]|\[[^\[\]]*\])+\])*)
          (\.(?:length|size|len)\b(?:\(\))?)?
        | \.\.\. | [<>=!]= | \S"#
    );
    let index =
        regex!(r"_\{((?:[^{}]|\{[^{}]*\})*)\}|_([A-Za-z0-9]+)|\[((?:[^\[\]]|\[[^\[\]]*\])+)\]");
    let all = token.captures_iter(text).map(|found| {
        let group = |number| found.get(number).map(|it| it.as_str());
        match (group(1), group(2), group(3)) {
            (Some(quoted), ..) => Token::Quoted(&quoted[1..quoted.len() - 1]),
            (_, Some(number), _) => Token::Number(number),
            (.., Some(base)) => {
                let groups = index.captures_iter(&found[4]);
                let lists =
                    groups.filter_map(|it| Some(it.iter().skip(1).flatten().next()?.as_str()));
                let indices = lists.flat_map(|list| list.split(',')).map(|it| it.trim().into());
                Token::Name(Name {
                    base: base.into(),
                    indices: indices.collect(),
                    is_length: group(5).is_some(),
                })
            }
            _ => Token::Sign(group(0).unwrap_or_default()),
        }
    });
    all.collect()
}
