//! Warm runs for any language that is compiled to machine code.

use std::path::PathBuf;

use super::{Command, Lifetime, Project, Result};

const SERVER: &str = include_str!("serve.c");

/// All runs of one server have the same addresses.
const LIFETIME: Lifetime = Lifetime::GrowingTo(1000);

/// `program` must be an executable that is linked dynamically.
pub fn served(program: Command, project: &Project<'_>) -> Result<Command> {
    // The loader would split such a path, and run the program itself on no input.
    let can_load = |library: &PathBuf| !library.to_string_lossy().contains([' ', ':']);
    // Symbols that are bound before the fork are bound only once.
    let server = |library| program.clone().env("LD_PRELOAD", library).env("LD_BIND_NOW", "1");
    let server = project.server(build_server)?.filter(can_load).map(server);
    Ok(program.served_by(server, LIFETIME))
}

fn build_server(project: &Project<'_>) -> Result<PathBuf> {
    let library = project.folder.join("serve.so");
    let compiler = project
        .tool(&["cc", "gcc", "clang"], "a C compiler")?
        .args(["-O2", "-shared", "-fPIC"])
        .arg(project.write("serve.c", SERVER)?)
        .arg("-o")
        .arg(&library);
    project.host.cached(project, &compiler, "--version", &|| {
        project.compile(&compiler).map(|()| Some(vec![]))
    })?;
    Ok(library)
}
