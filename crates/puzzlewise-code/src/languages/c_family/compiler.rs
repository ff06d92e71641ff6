//! Running GCC or Clang, by way of the cache and of a precompiled header.

use std::path::{Path, PathBuf};

use super::{Cpp, dependencies, syntax};
use crate::build::{BuildError, Command, Project, Result, Sanitizers, native};
use crate::outline::Tokens;

const ALL_HEADERS: &str = include_str!("stdc++.h");
const INCLUDE_ALL: &str = "#include <bits/stdc++.h>\n";

const STANDARDS: [&str; 5] =
    ["-std=gnu++2b", "-std=gnu++20", "-std=gnu++17", "-std=gnu++14", "-std=gnu++11"];

const ADDRESS_SANITIZER: [&str; 4] =
    ["-O1", "-g1", "-fsanitize=address", "-fno-omit-frame-pointer"];
const OVERFLOW_SANITIZERS: [&str; 3] = [
    "-fsanitize=signed-integer-overflow,bounds",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];
const OTHER_SANITIZERS: [&str; 5] = [
    "-g",
    "-fsanitize=undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

/// Contest code frees nothing. And a library check aborts, which should print its line too.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0";

/// The server for warm runs is loaded before the sanitizer.
const WARM_SANITIZER_OPTIONS: &str =
    "detect_leaks=0:print_legend=0:verify_asan_link_order=0:alloc_dealloc_mismatch=0";

/// Flags with which a program takes no library from outside, or needs to load its own first.
const NEVER_WARM: [&str; 4] = ["-static", "--static", "-fsanitize", "-m32"];

pub struct Compiler<'a> {
    project: &'a Project<'a>,
    program: Command,
    is_cpp: bool,
    /// The name and the text of a header that comes before the source.
    prelude: Option<(&'static str, &'static str)>,
}

impl<'a> Compiler<'a> {
    pub fn for_c(project: &'a Project<'a>) -> Result<Self> {
        Ok(Self {
            project,
            program: project.tool(&["gcc", "clang"], "GCC or Clang")?,
            is_cpp: false,
            prelude: None,
        })
    }

    pub fn for_cpp(
        project: &'a Project<'a>,
        flags: Vec<String>,
        prelude: Option<(&'static str, &'static str)>,
    ) -> Result<Self> {
        let program = project.tool(&["g++", "clang++"], "GCC or Clang")?.args(flags);
        Ok(Self { project, program, is_cpp: true, prelude })
    }

    /// An old compiler, as many a classroom has, gets the latest standard that it knows.
    pub fn build(&self, file: &Path) -> Result<Command> {
        self.build_as_asked(file).or_else(|error| {
            let BuildError::NotCompiled(messages) = &error else { return Err(error) };
            let is_unknown = |flag: &str| {
                messages.lines().any(|line| line.contains("unrecognized") && line.contains(flag))
            };
            let Some([asked, older]) = STANDARDS.windows(2).find(|pair| is_unknown(pair[0])) else {
                return Err(error);
            };
            let mut program = self.program.clone();
            // If the flag is the user's own, there is none to change.
            let Some(flag) = program.arguments.iter_mut().find(|it| it == asked) else {
                return Err(error);
            };
            *flag = older.into();
            Self { program, ..*self }.build(file)
        })
    }

    fn build_as_asked(&self, file: &Path) -> Result<Command> {
        let project = self.project;
        let (binary, makefile) = (project.executable(), project.folder.join("program.d"));
        let is_cached = dependencies::can_be_listed(&project.options.flags);
        let command = |prelude: Option<PathBuf>| {
            let command = self.for_source(file, prelude)?.args(["-lm", "-o"]).arg(&binary);
            Ok(if is_cached { command.args(["-MD", "-MF"]).arg(&makefile) } else { command })
        };
        let plain = command(self.write_prelude()?)?;
        project.host.cached(project, &plain, "--version", &|| {
            // The messages for a faulty source, too, come from the plain command.
            let quick = self.precompile().and_then(|header| {
                header.map(|header| project.compile(&command(Some(header))?)).transpose()
            });
            match quick {
                Ok(Some(())) => {}
                Ok(None) | Err(BuildError::NotCompiled(_)) => project.compile(&plain)?,
                Err(error) => return Err(error),
            }
            let makefile = project.read_text(&makefile).ok().filter(|_| is_cached);
            Ok(makefile.and_then(|makefile| dependencies::list(&makefile, project)))
        })?;
        project.host.widen_stack(&binary)?;
        let is_cold = |flag: &String| NEVER_WARM.iter().any(|start| flag.starts_with(start));
        let is_cold = project.options.flags.iter().any(is_cold)
            || syntax::has_unset_array(&Tokens::new(project.text, &Cpp));
        let program = match project.options.sanitizers {
            Some(Sanitizers::All) => {
                return Ok(Command::new(binary).env("ASAN_OPTIONS", SANITIZER_OPTIONS));
            }
            Some(Sanitizers::Address | Sanitizers::Overflow) => {
                Command::new(binary).env("ASAN_OPTIONS", WARM_SANITIZER_OPTIONS)
            }
            None => Command::new(binary),
        };
        if is_cold { Ok(program) } else { native::served(program, project) }
    }

    pub fn check_syntax(&self, file: &Path) -> Result<()> {
        let command = self.for_source(file, self.write_prelude()?)?;
        self.project.compile(&command.arg("-fsyntax-only"))
    }

    fn write_prelude(&self) -> Result<Option<PathBuf>> {
        self.prelude.map(|(name, text)| self.project.write(name, text)).transpose()
    }

    /// A header to include first, in a folder of its own and with its compiled form beside it.
    fn precompile(&self) -> Result<Option<PathBuf>> {
        let project = self.project;
        let all = starts_with_all_headers(project.text).then_some(("all.hpp", INCLUDE_ALL));
        // It takes as long as two builds, so it pays only if it is kept. Clang's cannot be moved.
        let is_worthwhile = cfg!(target_os = "linux")
            && self.program.name == "g++"
            && dependencies::are_all_standard(&project.options.flags)
            && project.host.keeps_builds();
        let Some((name, text)) = self.prelude.or(all).filter(|_| is_worthwhile) else {
            return Ok(None);
        };
        let own = project.helper()?;
        let (header, makefile) = (own.write(name, text)?, own.folder.join("header.d"));
        let command = self.with_options(&own)?.args(&own.options.flags).args(["-x", "c++-header"]);
        let command = command.arg(&header).args(["-MD", "-MF"]).arg(&makefile);
        own.host.cached(&own, &command, "--version", &|| {
            own.compile(&command)?;
            Ok(dependencies::list(&own.read_text(&makefile)?, &own))
        })?;
        Ok(Some(header))
    }

    fn for_source(&self, file: &Path, prelude: Option<PathBuf>) -> Result<Command> {
        let project = self.project;
        // `#include <testlib.h>` means the header beside the source. Standard headers still come first.
        let beside = ["-iquote", "-idirafter"]
            .into_iter()
            .flat_map(|option| [option.into(), project.original_folder()]);
        let prelude = prelude.into_iter().flat_map(|header| ["-include".into(), header]);
        let command = self.with_options(project)?.args(beside).args(prelude);
        Ok(command.arg(file).args(&project.options.flags))
    }

    fn with_options(&self, project: &Project<'_>) -> Result<Command> {
        let sanitizers = match project.options.sanitizers {
            Some(Sanitizers::All) => [&ADDRESS_SANITIZER[..], &OTHER_SANITIZERS].concat(),
            Some(Sanitizers::Overflow) => [&ADDRESS_SANITIZER[..], &OVERFLOW_SANITIZERS].concat(),
            Some(Sanitizers::Address) => ADDRESS_SANITIZER.into(),
            None => Vec::new(),
        };
        let command = self.program.clone().args(["-O2", "-DONLINE_JUDGE"]).args(sanitizers);
        if !self.is_cpp {
            return Ok(command);
        }
        project.write("include/bits/stdc++.h", ALL_HEADERS)?;
        Ok(command.arg("-idirafter").arg(project.folder.join("include")))
    }
}

/// A macro or a pragma above that line could change what the headers mean.
fn starts_with_all_headers(mut source: &str) -> bool {
    loop {
        source = source.trim_start();
        let comment_end = match source.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => break,
        };
        match source[2..].split_once(comment_end) {
            Some((comment, rest)) if !comment.trim_end().ends_with('\\') => source = rest,
            _ => return false,
        }
    }
    let line = source.lines().next().unwrap_or_default().replace([' ', '\t'], "");
    line.starts_with("#include<bits/stdc++.h>")
}
