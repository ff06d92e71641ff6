"""Two rules that no linter knows. Tests are exempt from both.

- The strings of the pure crates, which are the arguments, name no flag or command.
- No two folders side by side import each other, directly or through what lies beside them.
  What a folder's own mod.rs, lib.rs or main.rs defines belongs to all that is in the folder.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|'(?:\\.|[^\\'])'|(\br(#*)".*?"\2|"(?:\\.|[^\\"])*")""", re.S
)
TESTS = re.compile(r"^#\[(cfg\(test\)\]\nmod \w+ \{|test\]$).*?^\}", re.S | re.M)
FLAG = re.compile(
    r"(?<![\w-])(?<!var\()--[a-z][\w-]+"
    r"|\bpuzzlewise (solve|show|list|test|gen|route|cost-distance|corridor|cache)\b"
)
USE = re.compile(r"^(?:pub\S* )?use [^;]+;", re.M)
ROOTS = ("mod.rs", "lib.rs", "main.rs")


def rust_files(folder: Path) -> dict[Path, str]:
    files = (file for file in folder.rglob("*.rs") if {"tests", "tests.rs"}.isdisjoint(file.parts))
    return {file: TESTS.sub("", file.read_text(encoding="utf-8")) for file in sorted(files)}


def flags(crate: Path) -> Iterator[str]:
    for file, text in rust_files(crate / "src").items():
        for literal in COMMENT_OR_LITERAL.finditer(text):
            # That crate writes the arguments of compilers, each as a string of its own.
            if crate.name == "puzzlewise-code" and re.fullmatch(r'"--\S+"', literal[0]):
                continue
            for flag in FLAG.finditer(literal[1] or ""):
                yield f"{file} names `{flag[0]}`: give typed advice, which each face words"


def paths(text: str) -> list[list[str]]:
    """Each `a::b` of Rust code, with the braces of `use a::{b, c}` multiplied out."""
    code = COMMENT_OR_LITERAL.sub("", text)
    group = re.compile(r"((?:\w+::)+)\{([^{}]*)\}")
    while group.search(code):
        code = group.sub(lambda m: ",".join(m[1] + it.strip() for it in m[2].split(",")), code)
    return [path.split("::") for path in re.findall(r"\w+(?:::\w+)+", code)]


def rust_imports(source: Path) -> Iterator[tuple[Path, Path]]:
    texts = rust_files(source)
    files = {f.parent if f.name in ROOTS else f.with_suffix(""): f for f in texts}
    uses = {module: paths("".join(USE.findall(texts[file]))) for module, file in files.items()}

    def home(module: Path, path: list[str]) -> Path:
        """The module that defines `path`, which is written in `module`."""
        for name in path:
            if name in ("crate", "super", "self"):
                module = {"crate": source, "super": module.parent, "self": module}[name]
            elif module / name in files:
                module /= name
            else:
                for export in uses[module]:
                    is_ours = export[0] in ("crate", "super") or module / export[0] in files
                    if export[-1] == name and is_ours:
                        return home(module, export)
                break
        return module

    for module, file in files.items():
        for path in paths(texts[file]):
            if path[0] in ("crate", "super"):
                yield file, files[home(module, path)]


def page_imports(source: Path) -> Iterator[tuple[Path, Path]]:
    for file in source.rglob("*.ts*"):
        for name in re.findall(r'(?:from |import\(?\s*)"(\.[^"?]*)', file.read_text("utf-8")):
            target = (file.parent / name).resolve().relative_to(Path.cwd())
            yield file, target


def cycles(imports: Iterator[tuple[Path, Path]]) -> Iterator[str]:
    graph: dict[Path, set[Path]] = defaultdict(set)
    for ends in imports:
        # The two neighbours that hold the ends. TypeScript leaves out extensions.
        chains = ([*reversed(end.parents), end.with_suffix("")] for end in ends)
        a, b = next(((a, b) for a, b in zip(*chains, strict=False) if a != b), (None, None))
        if a and b and {f"{a.name}.rs", f"{b.name}.rs"}.isdisjoint(ROOTS):
            graph[a].add(b)
    for via in list(graph):
        for reached in graph.values():
            if via in reached:
                reached |= graph[via]
    folders = sorted(node for node in graph if node.is_dir())
    for a in folders:
        for b in folders:
            if a < b and b in graph[a] and a in graph[b]:
                yield f"{a} and {b} import each other"


faults = [fault for name in sys.argv[1:] for fault in flags(Path("crates", name))]
faults += cycles(page_imports(Path("web/src")))
for folder in Path("crates").glob("*/src"):
    faults += cycles(rust_imports(folder))
sys.exit("\n".join(faults) or 0)
