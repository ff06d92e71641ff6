mod syntax;

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::build::{BuildError, Caller, Command, Language, Lifetime, Project, Result, Symptom};
use crate::call::Call;
use crate::outline::{Outline, Syntax};

const CALLER: &str = include_str!("PuzzlewiseCaller.java");
const SERVER: [(&str, &str); 2] = [
    ("Server.java", include_str!("Server.java")),
    ("ClassFile.java", include_str!("ClassFile.java")),
];

/// A small heap keeps the garbage of many runs from looking like the memory of one.
const SERVER_OPTIONS: [&str; 2] = ["-Xmn16m", "-Xms32m"];
const LIFETIME: Lifetime = Lifetime::Fixed(50_000);

/// What LeetCode has without an import.
const SITE_PACKAGES: [&str; 7] = [
    "util",
    "util.function",
    "util.stream",
    "util.concurrent",
    "util.concurrent.atomic",
    "util.regex",
    "math",
];
const PAIR: &str = include_str!("Pair.java");
const SITE_CLASSES: [(&str, &str); 3] = [
    ("ListNode", include_str!("ListNode.java")),
    ("TreeNode", include_str!("TreeNode.java")),
    ("Pair", PAIR),
];

/// What a JVM holds besides its heap, and the least heap with which it starts, in MiB.
const OVERHEAD: u64 = 48;
const LEAST_HEAP: u64 = 8;

/// As on a judge: the user's locale must not turn `2.5` into `2,5`.
const OPTIONS: [&str; 9] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.language.format=en",
    "-Duser.country.format=US",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
];

/// As judges give. Java makes the thread of `main` itself, so no limit of the system binds this.
const STACK: &str = "-Xss256m";

#[derive(Debug)]
pub struct Java;

impl Language for Java {
    fn name(&self) -> &'static str {
        "Java"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn syntax(&self) -> &'static dyn Syntax {
        &Self
    }

    fn caller(&self) -> Option<&dyn Caller> {
        Some(self)
    }

    fn starter(&self) -> Option<&'static str> {
        Some(include_str!("starter.template"))
    }

    fn symptoms(&self) -> &'static [(&'static str, Symptom)] {
        &[
            ("NumberFormatException", Symptom::MisreadLine),
            ("InputMismatchException", Symptom::MisreadLine),
            ("FileNotFoundException", Symptom::MissingFile),
            ("NoSuchFileException", Symptom::MissingFile),
            (" does not exist\nimport ", Symptom::MissingPackage),
            (" a preview feature", Symptom::NeedsLaterVersion),
            ("not supported in -source", Symptom::NeedsLaterVersion),
            ("method getFirst()", Symptom::NeedsLaterVersion),
            ("method getLast()", Symptom::NeedsLaterVersion),
            ("method removeFirst()", Symptom::NeedsLaterVersion),
            ("method removeLast()", Symptom::NeedsLaterVersion),
            ("method addFirst(", Symptom::NeedsLaterVersion),
            ("method addLast(", Symptom::NeedsLaterVersion),
            ("method reversed()", Symptom::NeedsLaterVersion),
            ("method clamp(", Symptom::NeedsLaterVersion),
            ("method ceilDiv(", Symptom::NeedsLaterVersion),
            ("class Sequenced", Symptom::NeedsLaterVersion),
            ("StackOverflowError", Symptom::FullStack),
            ("OutOfMemoryError", Symptom::FullMemory),
            ("Exception in thread ", Symptom::DeadThread),
            ("NoSuchElementException", Symptom::EndOfInput),
        ]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        let outline = Outline::new(project.text, &Self);
        let name = compile(project, &outline, project.text, Vec::new())?;
        let is_nested = |class: &PathBuf| {
            class.file_name().is_some_and(|name| name.to_string_lossy().contains('$'))
        };
        let rank = |class: &PathBuf| {
            (class.file_stem() != Some(name.as_ref()), is_nested(class), class.clone())
        };
        let classes = classes(project)?.into_iter();
        let with_main = classes.filter(|(_, class)| has_constant(class, "main"));
        let main = with_main.map(|(path, _)| path).min_by_key(rank);
        let main = main.ok_or_else(|| match outline.defines_class("Solution") {
            true => BuildError::Failed(
                "a `Solution` inside another class cannot be called
help: move it to the top of the file"
                    .into(),
            ),
            false => BuildError::NotCompiled("no class has a `main` method".into()),
        })?;
        program(
            vec![main.with_extension("").to_string_lossy().replace(std::path::is_separator, ".")],
            project,
        )
    }
}

impl Caller for Java {
    fn build_caller(&self, project: &Project<'_>, _: &[Call]) -> Result<Command> {
        let outline = Outline::new(project.text, &Self);
        let is_for_site = outline.defines_class("Solution") || !outline.mentions(&["import"]);
        let imports = SITE_PACKAGES
            .iter()
            .filter(|_| is_for_site)
            .map(|package| format!("import java.{package}.*; "));
        let classes = SITE_CLASSES.into_iter().filter(|&(name, _)| {
            outline.mentions(&[name])
                && !outline.defines_class(name)
                && !(name == "Pair" && imports_pair(&outline))
        });
        let others = classes
            .chain([("PuzzlewiseCaller", CALLER)])
            .map(|(name, text)| project.write(&format!("{name}.java"), text));
        compile(
            project,
            &outline,
            &(String::from_iter(imports) + project.text),
            others.collect::<Result<_>>()?,
        )?;
        let main = outline.main.and_then(|main| main.class);
        program(["PuzzlewiseCaller".into()].into_iter().chain(main).collect(), project)
    }
}

/// The file may have any name, as on a judge. Its copy has that of its public class, which is returned.
fn compile<'a>(
    project: &Project<'_>,
    outline: &Outline<'a>,
    text: &str,
    mut sources: Vec<PathBuf>,
) -> Result<&'a str> {
    let name = syntax::public_class(&outline.code).unwrap_or("Main");
    sources.insert(0, project.write(&format!("{name}.java"), text)?);
    if imports_pair(outline) {
        sources
            .push(project.write("javafx/util/Pair.java", &format!("package javafx.util; {PAIR}"))?);
    }
    javac(&sources, project).map(|()| name)
}

/// Judges have JavaFX's class, which is no longer part of Java.
fn imports_pair(outline: &Outline<'_>) -> bool {
    outline.mentions(&["javafx", ".", "util"])
}

fn javac(sources: &[PathBuf], project: &Project<'_>) -> Result<()> {
    let options = ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d"];
    // A class in the current folder is not there when the program runs, so its source is compiled.
    let javac = project.tool(&["javac"], "a JDK, such as OpenJDK 21")?.arg("-Xprefer:source");
    let javac = javac.args(options).arg(&project.folder).args(sources);
    project.host.cached(project, &javac, "-J-version", &|| {
        project.compile(&javac)?;
        // javac also compiles the sources that it finds in the current folder, and does not list them.
        let names = Vec::from_iter(sources.iter().filter_map(|path| path.file_name()?.to_str()));
        let is_ours = |class: &[u8]| names.iter().any(|name| has_constant(class, name));
        let classes = classes(project)?;
        Ok(classes.iter().all(|(_, class)| is_ours(class)).then(|| namesakes(project.text)))
    })
}

/// The files in the current folder that javac would take for a class that `text` names.
fn namesakes(text: &str) -> Vec<PathBuf> {
    let words = text.split(|c: char| !(c.is_alphanumeric() || "_$".contains(c)));
    let words = BTreeSet::from_iter(words).into_iter();
    words.flat_map(|word| ["java", "class"].map(|kind| format!("{word}.{kind}").into())).collect()
}

/// `words` are a class and its arguments.
fn program(words: Vec<String>, project: &Project<'_>) -> Result<Command> {
    let program = java(project).arg("-cp").arg(&project.folder).args(&words);
    let server = project.server(build_server)?.map(|folder| {
        let server = java(project).args(SERVER_OPTIONS).arg("-cp").arg(folder);
        server.arg("puzzlewise.Server").arg(&project.folder).args(words)
    });
    Ok(program.served_by(server, LIFETIME))
}

fn build_server(project: &Project<'_>) -> Result<PathBuf> {
    let sources = SERVER.into_iter().map(|(name, text)| project.write(name, text));
    javac(&sources.collect::<Result<Vec<_>>>()?, project).map(|()| project.folder.clone())
}

pub(super) fn java(project: &Project<'_>) -> Command {
    let heap = project
        .options
        .memory_limit
        .map(|bytes| format!("-Xmx{}m", (bytes >> 20).saturating_sub(OVERHEAD).max(LEAST_HEAP)));
    Command::new("java").args(OPTIONS).args(heap).arg(STACK)
}

/// Each class file in the folder, by its relative path.
fn classes(Project { host, folder, .. }: &Project<'_>) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let files = host.files_in(folder)?.into_iter();
    let classes = files.filter(|path| path.extension().is_some_and(|kind| kind == "class"));
    classes.map(|path| Ok((path.clone(), host.read(&folder.join(path))?))).collect()
}

/// A class lists the names of its methods and of its source, each after its length.
fn has_constant(class: &[u8], name: &str) -> bool {
    let constant = [&(name.len() as u16).to_be_bytes(), name.as_bytes()].concat();
    memchr::memmem::find(class, &constant).is_some()
}
