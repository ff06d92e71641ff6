//! TypeScript as JavaScript, by oxc.

use std::path::Path;

use oxc_allocator::Allocator;
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;
use oxc_transformer::{TransformOptions, Transformer};

/// oxc recurses as deep as the code is nested, and has no limit of its own.
const STACK_BYTES: usize = 2 << 30;

/// The error is what a compiler would say.
pub fn strip_types(name: &Path, source: &str) -> Result<String, String> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES.min(source.len().saturating_mul(1 << 13) + (8 << 20)));
        let stripping = thread
            .spawn_scoped(scope, || strip(name, source))
            .map_err(|error| error.to_string())?;
        stripping.join().unwrap_or_else(|_| Err("its types could not be stripped".into()))
    })
}

fn strip(name: &Path, source: &str) -> Result<String, String> {
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let mut parsed = Parser::new(&allocator, source, SourceType::ts().with_unambiguous(true))
        .with_options(options)
        .parse();
    if parsed.errors.is_empty() {
        let scoping = SemanticBuilder::new().build(&parsed.program).semantic.into_scoping();
        let options = TransformOptions::default();
        parsed.errors = Transformer::new(&allocator, name, &options)
            .build_with_scoping(scoping, &mut parsed.program)
            .errors;
    }
    if let Some(error) = parsed.errors.first() {
        let offset = error.labels.iter().flatten().next().map_or(0, |label| label.offset());
        let line = source.get(..offset).unwrap_or_default().split('\n').count();
        return Err(format!("{}:{line}: {}", name.display(), error.message));
    }
    let options = CodegenOptions {
        source_map_path: Some(name.into()),
        comments: CommentOptions::disabled(),
        ..CodegenOptions::default()
    };
    let made = Codegen::new().with_options(options).build(&parsed.program);
    let places = made.map.iter().flat_map(|map| map.get_tokens());
    Ok(on_own_lines(&made.code, places.map(|token| [token.get_dst_line(), token.get_src_line()])))
}

/// Moves each line of `code` to the line that it came from, so that errors name the user's lines.
/// `places` has lines of `code`, each with a line of the source.
fn on_own_lines(code: &str, places: impl Iterator<Item = [u32; 2]>) -> String {
    // Only inside a template does the end of a line mean something.
    if code.lines().any(|line| line.matches('`').count() % 2 == 1) || code.starts_with("#!") {
        return code.into();
    }
    let (mut places, mut text, mut current) = (places.peekable(), String::new(), 0);
    for (number, line) in (0..).zip(code.lines()) {
        let own = places
            .next_if(|place| place[0] == number)
            .map_or(current, |place| place[1].max(current));
        while places.next_if(|place| place[0] == number).is_some() {}
        text.extend(["\n".repeat((own - current) as usize), line.into(), " ".into()]);
        current = own;
    }
    text
}

#[test]
fn types_go_and_lines_stay() {
    let source = "interface A {\n  x: number;\n}\nenum B { C }\n\n// why\nfunction f(a: A): number {\n  if (a) return B.C;\n  throw a!;\n}";
    let code = strip_types("f.ts".as_ref(), source).unwrap();
    assert!(
        !code.contains("number") && code.lines().nth(8).unwrap().contains("throw a;"),
        "{code}"
    );
    assert!(strip_types("f.ts".as_ref(), "\nlet = ;").unwrap_err().starts_with("f.ts:2: "));
    assert!(strip_types("f.ts".as_ref(), &"(".repeat(100_000)).is_err());
}
