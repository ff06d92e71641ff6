//! Advice that mentions a control, which a command line and a page each call by their own name.

use std::fmt;

/// Something that a user can set or look at.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mention {
    /// A noun: the option with this name.
    Option(&'static str),
    /// An order: turn on the switch with this name.
    TurnOn(&'static str),
    /// An order: give the option with this name this value.
    Set(&'static str, String),
    /// A noun: where the puzzle with this id has its judge form.
    JudgeForm(&'static str),
    /// A noun: where the puzzle with this id is solved.
    Solver(&'static str),
    /// A noun: the command for maps with this name.
    Command(&'static str),
    /// A noun: where all the puzzles are listed.
    PuzzleList,
    /// A noun: a larger budget for a test.
    LongerSearch,
    /// An order: test against the puzzle with this id, on only some of its inputs.
    Narrow(&'static str),
}

/// How one face of the product puts a mention into words.
pub type Wording = fn(&Mention) -> String;

impl Mention {
    /// The wording for a reader who may be at any face.
    pub fn in_general(&self) -> String {
        match self {
            Self::Option(name) => format!("the option `{name}`"),
            Self::TurnOn(name) => format!("turn on the option `{name}`"),
            Self::Set(name, value) => format!("set the option `{name}` to {value}"),
            Self::JudgeForm(id) => format!("the description of {id}"),
            Self::Solver(id) => format!("the solver for {id}"),
            Self::Command(name) => format!("the command `{name}`"),
            Self::Narrow(id) => format!("narrow the shape of {id}"),
            Self::LongerSearch => "a longer search".into(),
            Self::PuzzleList => "the list of puzzles".into(),
        }
    }
}

/// A sentence with mentions in it. Any plain text is advice without them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Advice(Vec<Part>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Part {
    Text(String),
    Mention(Mention),
}

impl Advice {
    /// `text` has a `{}` for each of `mentions`.
    pub fn new(text: &'static str, mentions: impl Into<Vec<Mention>>) -> Self {
        let mut mentions = mentions.into().into_iter().map(Part::Mention);
        debug_assert_eq!(text.matches("{}").count(), mentions.len(), "{text}");
        let parts =
            text.split("{}").flat_map(|text| [Some(Part::Text(text.into())), mentions.next()]);
        Self(parts.flatten().collect())
    }

    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn mentions(&self, mention: &Mention) -> bool {
        self.has_mention(|other| other == mention)
    }

    pub fn has_mention(&self, is_wanted: impl Fn(&Mention) -> bool) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Mention(mention) if is_wanted(mention)))
    }

    pub fn worded(&self, wording: Wording) -> String {
        String::from_iter(self.0.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Mention(mention) => wording(mention),
        }))
    }
}

impl<T: Into<String>> From<T> for Advice {
    fn from(text: T) -> Self {
        Self(vec![Part::Text(text.into())])
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Mention::in_general))
    }
}

#[test]
fn braces_in_a_users_text_are_no_place_for_a_mention() {
    let advice = Advice::new("{}, or {}", [Mention::Set("a", "{}".into()), Mention::TurnOn("b")]);
    assert_eq!(advice.to_string(), "set the option `a` to {}, or turn on the option `b`");
    assert_eq!(Advice::from("remove `{}`").to_string(), "remove `{}`");
}
