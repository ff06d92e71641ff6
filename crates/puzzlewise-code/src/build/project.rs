//! One source that is being built, in a folder of its own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{BuildError, Command, Dependencies, Host, Result};

#[derive(Debug, Clone, Default)]
pub struct BuildOptions {
    /// For the C and C++ compilers.
    pub flags: Vec<String>,
    pub sanitizers: Option<Sanitizers>,
    /// The interpreter for Python, in place of the usual one.
    pub python: Option<OsString>,
    /// In bytes. A runtime that collects garbage must know it, or it lets the garbage pile up.
    pub memory_limit: Option<u64>,
    /// Whether it is to run warm, with a [`Server`](super::Server).
    pub is_warm: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sanitizers {
    /// As LeetCode has.
    Address,
    /// Also for a signed overflow, and for an index outside an array or a container.
    Overflow,
    /// Also for all undefined behaviour, and for misuse of the library.
    All,
}

pub struct Project<'a> {
    /// As the user named it.
    pub original: &'a Path,
    /// The same, for a program that runs in another folder.
    pub absolute: &'a Path,
    /// What is to be built.
    pub text: &'a str,
    /// Whether `text` stands in for the original.
    pub is_edited: bool,
    /// Whether the source may be a listing from a web page.
    pub is_listing: bool,
    pub options: &'a BuildOptions,
    pub folder: PathBuf,
    pub host: &'a dyn Host,
}

impl Project<'_> {
    /// The original, or else a copy with the edited text.
    pub fn file(&self) -> Result<PathBuf> {
        let name = self.original.file_name().unwrap_or_default().to_string_lossy();
        if self.is_edited {
            self.write(&format!("copy/{name}"), self.text)
        } else {
            Ok(self.original.into())
        }
    }

    /// An empty project, for something of ours that this one needs.
    pub fn helper(&self) -> Result<Project<'_>> {
        let (original, folder) = (Path::new(""), self.host.new_folder()?);
        Ok(Project { original, text: "", is_edited: false, folder, ..*self })
    }

    /// What `build` makes for warm runs. If it fails, the runs are cold.
    pub fn server<T>(&self, build: fn(&Project<'_>) -> Result<T>) -> Result<Option<T>> {
        if !self.options.is_warm {
            return Ok(None);
        }
        match build(&self.helper()?) {
            Err(BuildError::Interrupted) => Err(BuildError::Interrupted),
            built => Ok(built.ok()),
        }
    }

    /// The first of `names` that is installed. If none is, the error says to install `product`.
    pub fn tool(&self, names: &[&str], product: &str) -> Result<Command> {
        let name = names.iter().find(|name| self.host.is_installed(name)).ok_or_else(|| {
            BuildError::Failed(format!(
                "cannot find `{}`\nhelp: install {product}, and put it on the PATH",
                names[0]
            ))
        })?;
        Ok(Command::new(name))
    }

    /// Where a compiler is to write machine code.
    pub fn executable(&self) -> PathBuf {
        self.folder.join("program").with_extension(std::env::consts::EXE_EXTENSION)
    }

    pub fn original_folder(&self) -> PathBuf {
        self.original.with_file_name(".")
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        self.host.write(&path, text).map(|()| path)
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.host.read(path)?).into())
    }

    pub fn compile(&self, compiler: &Command) -> Result<()> {
        match self.host.run_tool(compiler) {
            Err(BuildError::NotCompiled(messages)) => {
                // The user knows nothing of our copies.
                let copy =
                    self.folder.join("copy").join(self.original.file_name().unwrap_or_default());
                let messages =
                    messages.replace(&*copy.to_string_lossy(), &self.original.to_string_lossy());
                Err(BuildError::NotCompiled(
                    messages.replace(&*self.folder.join("").to_string_lossy(), ""),
                ))
            }
            other => other.map(drop),
        }
    }

    /// The prerequisites of the first rule in a makefile that a compiler wrote.
    pub fn prerequisites(&self, makefile: &str) -> Dependencies {
        let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", "\0");
        let names = joined.lines().next()?.split_once(": ")?.1.split_whitespace();
        let paths =
            names.map(|name| name.replace('\0', " ").replace("\\#", "#").replace("$$", "$"));
        // A name that was misread would never be seen to change.
        paths.map(|path| Some(PathBuf::from(path)).filter(|path| self.host.is_file(path))).collect()
    }
}
