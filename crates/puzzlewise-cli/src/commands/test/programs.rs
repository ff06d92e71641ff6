//! What a user names as a program.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use puzzlewise_code::build::{Code, SourceFile};
use puzzlewise_code::languages::{self, LANGUAGES};
use puzzlewise_text::{Source, visible};

/// As a shell would. On Windows, a backslash is a part of a path. `None` if a quote is never closed.
pub fn split_words(text: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(text);
    }
    // The apostrophe of `O'Brien` is no quote either.
    let is_inside = |at: usize| {
        text[..at].ends_with(char::is_alphabetic) && text[at + 1..].starts_with(char::is_alphabetic)
    };
    // No path holds these two characters.
    let hide = |(at, letter)| match letter {
        '\\' => '\0',
        '\'' if is_inside(at) => '\x01',
        _ => letter,
    };
    let words = shlex::split(&String::from_iter(text.char_indices().map(hide)))?;
    Some(words.iter().map(|word| word.replace('\0', "\\").replace('\x01', "'")).collect())
}

/// A source file, an executable, or a command in one word.
pub fn open(name: &Path) -> Result<Code> {
    let text = name.to_string_lossy();
    let words = split_words(&text).filter(|words| !name.exists() && words.len() > 1);
    if let Some(words) = words.filter(|words| which::which(&words[0]).is_ok()) {
        return Ok(Code::Command(words.into_iter().map(OsString::from).collect()));
    }
    if let Some(source) = open_source(name)? {
        return Ok(source);
    }
    match which::which(Path::new(".").join(name))
        .or_else(|error| if name.exists() { Err(error) } else { which::which(name) })
    {
        Ok(executable) => Ok(Code::Command(vec![executable.into()])),
        Err(_) if !name.exists() => bail!("cannot find {}", visible(&text)),
        Err(_) => bail!(
            "cannot tell the language of {}: expected {}, or an executable\n\
             help: any other program can be given as a command: after `--`, or in quotes after an option",
            visible(&text),
            extensions()
        ),
    }
}

/// A checker, and the flags that follow its file in a command.
pub fn open_with_flags(name: &Path) -> Result<(Code, Vec<String>)> {
    let mut words =
        split_words(&name.to_string_lossy()).filter(|_| !name.exists()).unwrap_or_default();
    let Some(file) = words.iter().position(|word| Path::new(word).is_file()) else {
        return Ok((open(name)?, Vec::new()));
    };
    let flags = words.split_off(file + 1);
    let code = if file == 0 {
        open(words[0].as_ref())?
    } else {
        Code::Command(words.into_iter().map(Into::into).collect())
    };
    Ok((code, flags))
}

/// `None` if the name is not that of a source file.
pub fn open_source(path: &Path) -> Result<Option<Code>> {
    let Some(language) = languages::of_file(path) else { return Ok(None) };
    let name = visible(&path.to_string_lossy());
    let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let source = Source::decode(&name, bytes);
    // A name that starts with a dash would pass for an option.
    let path = if name.starts_with('-') { Path::new(".").join(path) } else { path.into() };
    Ok(Some(Code::Source(SourceFile { name, path, text: source.text().into(), language })))
}

pub fn extensions() -> String {
    let all = LANGUAGES.iter().flat_map(|language| language.extensions());
    Vec::from_iter(all.map(|extension| format!(".{extension}"))).join(", ")
}
