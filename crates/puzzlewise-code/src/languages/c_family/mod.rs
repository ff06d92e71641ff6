mod clang;
mod compiler;
mod dependencies;
mod syntax;

use std::fmt::Write;

use puzzlewise_text::clipped;

use crate::build::{BuildError, Caller, Command, Language, Project, Result, Symptom};
use crate::call::{Call, Operation};
use crate::outline::{Function, Outline, Syntax};
use compiler::Compiler;

const CALLER: &str = include_str!("call_function.hpp");

/// What GCC says of valid code that it cannot compile.
const COMPILER_LIMITS: [&str; 3] =
    ["sorry, unimplemented", "internal compiler error", ">::~<lambda>()"];

#[derive(Debug)]
pub struct Cpp;
pub struct C;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        "C++"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["cpp", "cc", "cxx"]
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

    fn can_sanitize(&self) -> bool {
        true
    }

    fn symptoms(&self) -> &'static [(&'static str, Symptom)] {
        &[
            (": No such file or directory\n", Symptom::MissingPackage),
            ("' file not found", Symptom::MissingPackage),
            ("only available with", Symptom::NeedsLaterVersion),
            ("is not a member of 'std::ranges", Symptom::NeedsLaterVersion),
            ("is not a member of 'std::views", Symptom::NeedsLaterVersion),
            ("'format' was not declared", Symptom::NeedsLaterVersion),
            ("'format' is not a member", Symptom::NeedsLaterVersion),
            ("'println' is not a member", Symptom::NeedsLaterVersion),
            ("'print' is not a member of 'std'", Symptom::NeedsLaterVersion),
            ("expected identifier before 'this'", Symptom::NeedsLaterVersion),
            ("AddressSanitizer: heap-", Symptom::BadAccess),
            ("AddressSanitizer: stack-buffer-", Symptom::BadAccess),
            ("AddressSanitizer: stack-use-", Symptom::BadAccess),
            ("AddressSanitizer: dynamic-stack-buffer-", Symptom::BadAccess),
            ("AddressSanitizer: global-buffer-", Symptom::BadAccess),
            ("AddressSanitizer: negative-size-", Symptom::BadAccess),
            ("AddressSanitizer: attempting ", Symptom::BadAccess),
            ("AddressSanitizer: SEGV", Symptom::BadAccess),
            (": runtime error: index ", Symptom::BadAccess),
            ("Assertion '__n < this->size()' failed", Symptom::BadAccess),
            ("Assertion '__pos <= size()' failed", Symptom::BadAccess),
            (": runtime error: signed integer overflow", Symptom::Overflow),
            ("bad_alloc", Symptom::FullMemory),
            ("bad_array_new_length", Symptom::FullMemory),
            ("length_error", Symptom::FullMemory),
            (" terminated with exception", Symptom::DeadThread),
        ]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        Compiler::for_cpp(project, vec!["-std=gnu++20".into()], None)?.build(&project.file()?)
    }
}

impl Caller for Cpp {
    fn build_caller(&self, project: &Project<'_>, calls: &[Call]) -> Result<Command> {
        let outline = Outline::new(project.text, &Self);
        let is_for_site = outline.defines_class("Solution") || !outline.has_directive("include");
        let needs = |class| outline.mentions(&[class]) && !outline.defines_class(class);
        let switches = [
            ("SITE", is_for_site),
            ("LIST_NODE", needs("ListNode")),
            ("TREE_NODE", needs("TreeNode")),
        ];
        // So that an operation that is not allowed fails, and gives no wrong answer.
        let checks = calls[0].catches.then(|| "-D_GLIBCXX_ASSERTIONS".into());
        let defines = switches
            .into_iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(name, _)| format!("-DPUZZLEWISE_{name}"));
        // LeetCode has C++23. A method that is called may be private, or use a private name.
        let flags = ["-std=gnu++2b".into(), "-fno-access-control".into()]
            .into_iter()
            .chain(defines)
            .chain(checks);
        let compiler =
            Compiler::for_cpp(project, flags.collect(), Some(("call_function.hpp", CALLER)))?;

        let source = format!("#line 1 {:?}\n{}\n", project.original, project.text);
        let main = if outline.main.is_some() { "" } else { "PUZZLEWISE_EMPTY_MAIN" };
        let whole = format!(
            "{source}#line 1 \"call\"\n{}PUZZLEWISE_SERVE {main}\n",
            offers(calls, &outline)
        );
        compiler.build(&project.write("whole.cpp", &whole)?).or_else(|error| {
            let BuildError::NotCompiled(messages) = error else { return Err(error) };
            if let Some(limit) =
                messages.lines().find(|line| COMPILER_LIMITS.iter().any(|sign| line.contains(sign)))
            {
                return Err(BuildError::Failed(format!(
                    "this compiler cannot build the function, though Clang may: {}",
                    clipped(limit, 300)
                )));
            }
            // If the source compiles by itself, the fault is ours.
            compiler.check_syntax(&project.write("alone.cpp", &source)?)?;
            Err(BuildError::not_callable(&calls[0], &messages, "error"))
        })
    }
}

impl Language for C {
    fn name(&self) -> &'static str {
        "C"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["c"]
    }

    fn syntax(&self) -> &'static dyn Syntax {
        &Cpp
    }

    fn can_sanitize(&self) -> bool {
        true
    }

    fn symptoms(&self) -> &'static [(&'static str, Symptom)] {
        &[]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        Compiler::for_c(project)?.build(&project.file()?)
    }
}

/// A line of macros from the caller for each function.
fn offers(calls: &[Call], edited: &Outline<'_>) -> String {
    let mut lines = String::new();
    let declared = |function: &Function, count| {
        Vec::from_iter(function.parameters.iter().take(count).map(|it| &*it.declaration)).join(", ")
    };
    if let [call @ Call { function, operations, .. }] = calls
        && call.has_operations()
    {
        for (id, Operation { method, .. }) in operations.iter().enumerate() {
            let _ = writeln!(
                lines,
                "PUZZLEWISE_OPERATION({id}, {}, {}, {})",
                function.name,
                method.name,
                declared(method, usize::MAX)
            );
        }
        return lines
            + &format!(
                "PUZZLEWISE_CLASS({}, {})\n",
                function.name,
                declared(function, call.argument_count())
            );
    }
    for (id, call) in calls.iter().enumerate() {
        let (function, path) = (&call.function, call.function.path());
        if path.is_empty() || calls[..id].iter().any(|earlier| earlier.function.path() == path) {
            continue;
        }
        // An edit may have changed the length of an array.
        let same =
            edited.functions.iter().find(|other| other.is_same_as(function)).unwrap_or(function);
        let parameters = declared(same, call.argument_count());
        let answer = call.answer_parameter().map_or(-1, |index| index as isize);
        let _ = match &function.class {
            Some(class) => writeln!(
                lines,
                "PUZZLEWISE_METHOD({id}, {path:?}, {answer}, {class}, {}, {parameters})",
                function.name
            ),
            None => writeln!(
                lines,
                "PUZZLEWISE_FUNCTION({id}, {path:?}, {answer}, {path}, {parameters})"
            ),
        };
    }
    lines
}

/// What a sanitizer reported in `errors`, and at which line of the file called `name`.
pub fn sanitizer_finding(errors: &str, name: &str) -> Option<String> {
    if errors.contains("size()' failed") {
        return Some("A check of the library stopped it: an index is out of range.".into());
    }
    let signs = ["runtime error: ", "Error: ", "Sanitizer: "];
    let what = signs.into_iter().find_map(|sign| errors.split_once(sign))?.1.lines().next()?;
    let what = what.split(" on ").next()?.trim_end_matches(['.', ' ']);
    let line = errors
        .split(&format!("{name}:"))
        .skip(1)
        .find_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok())?;
    Some(format!("The sanitizer stopped it at line {line} of {name}: {}.", clipped(what, 120)))
}
