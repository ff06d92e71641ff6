//! Finding the samples in a folder, by the names that judges and tools give them.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use puzzlewise_text::{Advice, visible};
use walkdir::{DirEntry, WalkDir};

/// Words in a path that tell what a file holds. Of two answers, the first here counts: a package's
/// `.ans` is the jury's, while an `.out` beside it may be anybody's.
const INPUT_WORDS: [&str; 5] = ["in", "inp", "input", "inputs", "stdin"];
const ANSWER_WORDS: [&str; 9] =
    ["ans", "answer", "answers", "expected", "exp", "out", "output", "outputs", "stdout"];

/// These mean an answer only as an extension.
const ANSWER_EXTENSIONS: [&str; 4] = ["a", "o", "sol", "ok"];

/// Extensions that say nothing.
const PLAIN_EXTENSIONS: [&str; 2] = ["txt", "dat"];

pub struct SampleFiles {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Input,
    /// With its rank.
    Answer(usize),
    /// It is an input if it has an answer, or if its name is a number.
    Unmarked,
}

/// The smallest first. `notes` get each file that looks like a part of a sample, but is none.
pub fn in_folder(folder: &Path, notes: &mut Vec<Advice>) -> Result<Vec<SampleFiles>> {
    let (mut samples, unused) =
        paired(folder, usize::MAX).with_context(|| format!("cannot read {}", name(folder)))?;
    ensure!(
        !samples.is_empty(),
        "{} holds no samples\nhelp: a sample is an input and its answer, such as 1.in and 1.out, or input1.txt and output1.txt",
        name(folder)
    );
    notes.extend(unused.iter().map(|answer| {
        format!(
            "{} looks like a part of a sample, but has no partner. It was not used.",
            name(answer)
        )
        .into()
    }));
    samples.sort_by_cached_key(|SampleFiles { input, .. }| {
        (input.metadata().map_or(0, |facts| facts.len()), input.clone())
    });
    Ok(samples)
}

/// With the answer beside it, if there is one.
pub fn of_file(input: &Path) -> SampleFiles {
    let folder = input.parent().filter(|folder| !folder.as_os_str().is_empty());
    let beside = paired(folder.unwrap_or(Path::new(".")), 1).unwrap_or_default().0;
    let same = beside.into_iter().find(|sample| sample.input.file_name() == input.file_name());
    let answer = same.and_then(|sample| Some(input.with_file_name(sample.answer?.file_name()?)));
    // `input.txt` and `output.txt` are as often a program's own last input and output.
    let is_named = input
        .file_stem()
        .is_some_and(|stem| !INPUT_WORDS.contains(&&*stem.to_string_lossy().to_lowercase()));
    SampleFiles { input: input.into(), answer: answer.filter(|_| is_named) }
}

pub fn name(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

/// Hidden files, and what archives and interpreters add.
pub fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0
        && (name.starts_with('.') || ["__MACOSX", "__pycache__", "node_modules"].contains(&&*name))
}

/// The samples, and the files that only look like a part of one.
fn paired(folder: &Path, depth: usize) -> Result<(Vec<SampleFiles>, Vec<PathBuf>)> {
    let walk = WalkDir::new(folder)
        .max_depth(depth)
        .follow_links(true)
        .sort_by_key(|it| (it.path_is_symlink(), it.file_name().to_owned()));
    let (mut groups, mut seen) = (BTreeMap::<_, Vec<_>>::new(), HashSet::new());
    // A link may lead to a folder that is read anyway.
    let mut is_new = |entry: &DirEntry| {
        !entry.file_type().is_dir()
            || entry.path().canonicalize().is_ok_and(|real| seen.insert(real))
    };
    for entry in walk.into_iter().filter_entry(|entry| !is_clutter(entry) && is_new(entry)) {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) if error.loop_ancestor().is_some() => continue,
            // A broken link is named if it is a sample's, when that is read.
            Err(error) if error.path().is_some_and(Path::is_symlink) => {
                error.path().unwrap_or(folder).into()
            }
            Err(error) => return Err(error.into()),
        };
        if let Some((key, content)) = classify(path.strip_prefix(folder).unwrap_or(&path)) {
            groups.entry(key).or_default().push((content, path));
        }
    }
    let (mut samples, mut unused) = (Vec::new(), Vec::new());
    for mut files in groups.into_values() {
        files.sort();
        let answer = files
            .iter()
            .find(|(content, _)| matches!(content, Content::Answer(_)))
            .map(|(_, path)| path.clone());
        let has_marked = files[0].0 == Content::Input;
        let is_number = |path: &Path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().parse::<u32>().is_ok())
        };
        let is_input = |(content, path): &(Content, PathBuf)| match content {
            Content::Unmarked => !has_marked && (answer.is_some() || is_number(path)),
            content => *content == Content::Input,
        };
        let inputs =
            Vec::from_iter(files.iter().filter(|file| is_input(file)).map(|(_, path)| path));
        if let ([first, second, ..], Some(answer)) = (&inputs[..], &answer) {
            bail!(
                "{} and {} cannot both have the answer {}",
                name(first),
                name(second),
                name(answer)
            );
        }
        let has_number = |path: &&PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().contains(char::is_numeric))
        };
        if inputs.is_empty() {
            unused.extend(
                answer
                    .iter()
                    .chain(files.iter().map(|(_, path)| path).filter(has_number))
                    .next()
                    .cloned(),
            );
        }
        samples.extend(
            inputs
                .into_iter()
                .map(|input| SampleFiles { input: input.clone(), answer: answer.clone() }),
        );
    }
    Ok((samples, unused))
}

/// What the file holds, and a key that it shares with its partner: its path without the words for that.
fn classify(path: &Path) -> Option<(String, Content)> {
    let extension =
        |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let path = if PLAIN_EXTENSIONS.contains(&&*extension(path)) {
        path.with_extension("")
    } else {
        path.into()
    };
    let kind = extension(&path);
    let by_extension = match &*kind {
        "i" => Some(Content::Input),
        _ => ANSWER_EXTENSIONS.contains(&&*kind).then_some(Content::Answer(0)),
    };
    if by_extension.is_none() && kind.starts_with(char::is_alphabetic) {
        content_of(kind.trim_end_matches(char::is_numeric))?;
    }
    let path = if by_extension.is_some() { path.with_extension("") } else { path };
    let (mut parts, mut content) = (Vec::new(), Content::Unmarked);
    for (index, part) in path.iter().enumerate() {
        let letters = Vec::from_iter(part.to_string_lossy().chars());
        let is_joined = |a: &char, b: &char| {
            a.is_alphabetic() == b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
        };
        let mut words = Vec::from_iter(letters.chunk_by(is_joined).map(String::from_iter));
        // Only the last such word counts: `all-in.out` is the answer of `all-in.in`.
        let is_marked = by_extension.is_some() && index + 1 == path.iter().count();
        if let Some(place) =
            words.iter().rposition(|word| content_of(word).is_some()).filter(|_| !is_marked)
        {
            content = content_of(&words.remove(place))?;
        }
        parts.push(words.concat().trim_matches(|c: char| !c.is_alphanumeric()).to_owned());
    }
    parts.retain(|part| !part.is_empty());
    Some((parts.join("/"), by_extension.unwrap_or(content)))
}

fn content_of(word: &str) -> Option<Content> {
    let is_it = |other: &&str| other.eq_ignore_ascii_case(word);
    let answer = ANSWER_WORDS.iter().position(is_it).map(|rank| Content::Answer(rank + 1));
    answer.or(INPUT_WORDS.iter().any(is_it).then_some(Content::Input))
}

#[test]
fn an_input_and_its_answer_have_one_key() {
    let content = |name: &str| classify(name.as_ref());
    for (input, answer) in [
        ("1.in", "1.out"),
        ("2.IN", "2.ans"),
        ("2.in.txt", "2.out.txt"),
        ("in_1.txt", "out_1.txt"),
        ("input1.txt", "output1.txt"),
        ("A_input0.txt", "A_output0.txt"),
        ("sample-1.in", "sample-1.out"),
        ("01", "01.a"),
        ("in/1.txt", "out/1.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("sum.in.1", "sum.out.1"),
        ("sampleInput2.txt", "sampleOutput2.txt"),
        ("2.i", "2.o"),
        ("out.in", "out.out"),
        ("all-in.in", "all-in.ans"),
    ] {
        let [(key, first), (other_key, second)] =
            [input, answer].map(|name| content(name).unwrap());
        assert!(key == other_key && matches!(second, Content::Answer(_)), "{answer}");
        assert!(!matches!(first, Content::Answer(_)), "{input}");
    }
    for pair in [["1_1.in", "11.in"], ["a.in", "A.in"], ["in.in", "exp.in"]] {
        assert_ne!(content(pair[0]), content(pair[1]));
    }
    assert_eq!([content("input.py"), content("1.in.bak")], [None, None]);
}
