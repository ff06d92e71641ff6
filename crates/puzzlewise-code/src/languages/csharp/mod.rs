//! C#, as whole programs: with the .NET SDK, or else with Mono.

use crate::build::{BuildError, Command, Language, Project, Result, Symptom};
use crate::outline::{Outline, Syntax};

const PROJECT: &str = include_str!("program.csproj");

#[derive(Debug)]
pub struct CSharp;

impl Syntax for CSharp {}

impl Language for CSharp {
    fn name(&self) -> &'static str {
        "C#"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["cs"]
    }

    fn syntax(&self) -> &'static dyn Syntax {
        &Self
    }

    fn symptoms(&self) -> &'static [(&'static str, Symptom)] {
        &[
            ("Stack overflow", Symptom::FullStack),
            ("StackOverflowException", Symptom::FullStack),
            ("OutOfMemoryException", Symptom::FullMemory),
            ("System.FormatException", Symptom::MisreadLine),
            ("error CS1644", Symptom::NeedsLaterVersion),
        ]
    }

    fn build(&self, project: &Project<'_>) -> Result<Command> {
        let outline = Outline::new(project.text, &Self);
        if !outline.mentions(&["Main"])
            && outline.defines_class("Solution")
            && !outline.mentions(&["ReadLine"])
        {
            return Err(BuildError::without_main(self));
        }
        let tool = project.tool(&["dotnet", "mcs"], "the .NET SDK or Mono")?;
        let source = project.write("program.cs", project.text)?;
        let (compiler, program) = if tool.name == "dotnet" {
            let quiet = tool.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1");
            // A judge's culture writes 2.5 with a point.
            let dotnet = quiet.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
            let options = [
                "--configuration=Release",
                "--disable-build-servers",
                "--verbosity=quiet",
                "--output",
            ];
            let build = dotnet.clone().arg("build").arg(project.write("program.csproj", PROJECT)?);
            (
                build.args(options).arg(project.folder.join("out")),
                dotnet.arg(project.folder.join("out/program.dll")),
            )
        } else {
            let options = ["-optimize+", "-unsafe", "-define:ONLINE_JUDGE", "-r:System.Numerics"];
            let mono = Command::new("mono").env("LC_ALL", "C.UTF-8");
            (tool.args(options).arg(&source), mono.arg(source.with_extension("exe")))
        };
        project.host.cached(project, &compiler, "--version", &|| {
            project.compile(&compiler).map(|()| Some(vec![]))
        })?;
        Ok(program)
    }
}
