//! Which function of a file to call, if any.

use std::collections::{BTreeSet, HashSet};

use super::Call;
use crate::outline::{Function, Outline, Syntax};
use puzzlewise_shape::Argument;
use puzzlewise_text::{Advice, Diagnostic, Mention, clipped};

/// LeetCode has these for the solutions of a few problems to call.
const JUDGES_FUNCTIONS: [&str; 5] = ["isBadVersion", "guess", "knows", "rand7", "read4"];

/// What a program is for, in a test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Solution,
    /// It is a function only if it reads no input, and may have another name for it.
    Reference,
    Generator,
    Checker,
}

/// The function called `name`, or else the one that a file without a program must mean.
/// The message of an error follows the name of the file.
pub fn find_function(
    outline: &Outline<'_>,
    name: Option<&str>,
    role: Role,
    sample: &[Argument],
) -> Result<Option<Function>, Diagnostic> {
    let parameters = || outline.functions.iter().flat_map(|function| &function.parameters);
    let is_needed = |name: &&str| {
        outline.uses(&format!("{name} (")).next().is_some() && !outline.reads_input()
            || (outline.mentions(&["self", ".", name, "("])
                && outline.functions.iter().all(|it| it.name != *name))
            || parameters().any(|parameter| {
                parameter.name == *name && outline.mentions(&[name, "("]) && !outline.has_driver()
            })
    };
    if let Some(name) = JUDGES_FUNCTIONS.into_iter().find(is_needed) {
        return Err(Diagnostic::new(format!(
            "needs `{name}`, a function that its judge gives. That cannot be tested"
        )));
    }
    let named =
        Vec::from_iter(outline.functions.iter().filter(|function| Some(&*function.name) == name));
    let has_solution = outline.functions.iter().any(Function::is_solution_method);
    match (name, role) {
        (None, _) | (_, Role::Reference) if outline.reads_input() => return Ok(None),
        (Some(_), _) if !named.is_empty() => {
            return Ok(Some(best_overload(named, outline.syntax(), sample).clone()));
        }
        (Some(name), Role::Solution) => {
            let may_exist = !outline.syntax().is_compiled()
                && (outline.mentions(&[name]) || outline.mentions(&["import", "*"]));
            return may_exist
                .then(|| Some(Function::unseen(name)))
                .ok_or_else(|| Diagnostic::new(format!("has no function `{name}`")));
        }
        // A reference whose driver ignores the input can be meant only for its function.
        (_, Role::Solution) if !has_solution && outline.has_driver() => {
            return Ok(None);
        }
        _ => {}
    }
    let has_only_methods = outline.functions.iter().all(|function| function.class.is_some());
    let is_meant = |function: &&Function| {
        if has_solution {
            function.is_solution_method()
        } else {
            function.class.is_none() || has_only_methods
        }
    };
    let all = Vec::from_iter(outline.functions.iter().filter(is_meant));
    let can_be_called =
        |function: &Function| Call::bind(function, outline.syntax(), sample).is_ok();
    let entries = HashSet::<String>::from_iter(outline.entries().into_iter().map(Function::path));
    let is_entry = |function: &Function| entries.contains(&function.path());
    if !has_solution && !outline.has_driver() {
        refuse_operations(outline, &is_entry)?;
    }
    let tests: [&dyn Fn(&Function) -> bool; 3] =
        [&|function| !function.is_private, &is_entry, &can_be_called];
    let likely = tests.into_iter().fold(all, |functions, test| {
        let passing = Vec::from_iter(functions.iter().copied().filter(|function| test(function)));
        if passing.is_empty() { functions } else { passing }
    });
    match likely[..] {
        [] => Ok(None),
        [first, ..] if outline.has_driver() && !can_be_called(first) => Ok(None),
        [first, ..] if likely.iter().all(|function| function.name == first.name) => {
            match &first.class {
                Some(class) if needs_arguments(outline, class) && !outline.has_driver() => {
                    Err(has_operations(class))
                }
                _ => Ok(Some(best_overload(likely, outline.syntax(), sample).clone())),
            }
        }
        _ => Err(several(&likely)),
    }
}

pub fn several(functions: &[&Function]) -> Diagnostic {
    let names = BTreeSet::from_iter(functions.iter().map(|function| &*function.name));
    let names = clipped(&Vec::from_iter(names).join(", "), 200);
    Diagnostic::new(format!("has several functions that could be meant: {names}"))
        .help(Advice::new("choose one with {}", [Mention::Option("function")]))
}

/// Refuses a file that is only a class, to be used through several of its methods.
fn refuse_operations(
    outline: &Outline<'_>,
    is_entry: &dyn Fn(&Function) -> bool,
) -> Result<(), Diagnostic> {
    let mut offered =
        outline.functions.iter().filter(|function| !function.is_private && is_entry(function));
    let has_only_methods = outline.functions.iter().all(|function| function.class.is_some());
    let class = offered.next_back().and_then(|last| last.class.as_ref()).filter(|&class| {
        // Of several methods, one changes the object, or its constructor sets it up.
        let mut others = offered.filter(|other| other.class.as_ref() == Some(class)).peekable();
        let is_made = outline.mentions(&[class, "("]) || !outline.syntax().has_only_methods();
        has_only_methods
            && others.peek().is_some()
            && (is_made || others.any(|it| it.returns_nothing))
    });
    class.map_or(Ok(()), |class| Err(has_operations(class)))
}

/// Whether every constructor of `class` needs an argument.
fn needs_arguments(outline: &Outline<'_>, class: &str) -> bool {
    let mut constructors =
        outline.constructors.iter().filter(|it| it.class.as_deref() == Some(class)).peekable();
    constructors.peek().is_some()
        && constructors.all(|it| it.parameters.iter().any(|parameter| !parameter.has_default))
}

fn has_operations(class: &str) -> Diagnostic {
    Diagnostic::new(format!("has the class `{class}`, which is used through operations, but the input names none of them"))
        .help("end the shape with a repeat whose lines each start with a method's name, as in `\"push\", x: 1..9`")
}

/// In a language that is not compiled, a later definition replaces an earlier one.
fn best_overload<'a>(
    mut named: Vec<&'a Function>,
    syntax: &'static dyn Syntax,
    sample: &[Argument],
) -> &'a Function {
    if !syntax.is_compiled() {
        named.reverse();
    }
    let is_other_method =
        |function: &Function| function.class.is_some() && !function.is_solution_method();
    named.sort_by_key(|function| {
        (
            Call::bind(function, syntax, sample).is_err(),
            is_other_method(function),
            function.class.is_some(),
            function.is_private,
        )
    });
    named[0]
}
