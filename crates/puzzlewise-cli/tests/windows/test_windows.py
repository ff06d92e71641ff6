"""The Windows build, which PUZZLEWISE names. On another system it runs under Wine."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

ON_WINDOWS = os.name == "nt"
COMMAND = ([] if ON_WINDOWS else ["wine"]) + [os.environ["PUZZLEWISE"]]
COMPILER = "gcc" if ON_WINDOWS else "x86_64-w64-mingw32-gcc"
EXAMPLES = Path(__file__).parents[4] / "examples"

MAX_CUTS = """#include <stdio.h>
int deep(int n) { volatile char room[999] = {n}; return deep(n + 1) + room[0]; }
int main() {
    long long a, b;
    scanf("%lld %lld", &a, &b);
    MISTAKE;
    printf("%lld\\n", (a - 1) * (b - 1));
}
"""

# It leaves a child behind, in a group of its own.
SPAWNS = """import subprocess, sys, time
child = "open(sys.argv[1], 'w').close(); time.sleep(999)"
subprocess.Popen([sys.executable, "-c", "import sys, time; " + child, MARK], creationflags=0x208)
while not __import__("os").path.exists(MARK): time.sleep(0.01)
"""


@pytest.fixture(scope="session", autouse=True)
def wine(tmp_path_factory):
    if ON_WINDOWS:
        yield
        return
    prefix = tmp_path_factory.mktemp("wine")
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    os.environ["WINEDLLOVERRIDES"] = "mscoree,mshtml="
    # Otherwise each command would start Wine again, and its services would hold our pipes.
    subprocess.run(["wineserver", "--persistent"], check=True)
    subprocess.run(["wineboot"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    yield
    subprocess.run(["wineserver", "--kill"], check=True)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    path = tmp_path / "my åäö folder"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


def save(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8", newline="\r\n")


def run(*words):
    return subprocess.run(
        COMMAND + list(words), capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL
    )


def report(*words, limit="30"):
    done = run("test", "--json", "--cases", "6", "--time-limit", limit, *words)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def executable(mistake):
    save("cuts.c", MAX_CUTS.replace("MISTAKE", mistake))
    subprocess.run([COMPILER, "cuts.c", "-o", "my cuts.exe"], check=True)
    return "my cuts.exe"


def test_it_solves():
    save("input.txt", "3 2\n3 1\n2\n")
    assert run("solve", "board-cutting", "--judge", "-i", "input.txt").stdout == "9\n"


def test_it_routes_over_a_geotiff():
    shutil.copy(EXAMPLES / "maps/costs.tif", "the costs.tif")
    ends = ["--from", "500315,4103285", "--to", "505095,4102385"]
    done = run("route", "the costs.tif", *ends, "-o", "route.geojson")
    assert float(done.stdout) == pytest.approx(10710.58007)
    assert json.loads(Path("route.geojson").read_text())["type"] == "FeatureCollection"


def test_wrong_python_is_caught_from_a_statement():
    save("the statement.txt", (EXAMPLES / "max-subarray/statement.txt").read_text("utf-8"))
    save("my code/slow.py", (EXAMPLES / "max-subarray/reference.py").read_text("utf-8"))
    save("my code/mine.py", "input()\nprint(6)")
    reference = r'python "my code\slow.py"'
    found = report("the statement.txt", r"my code\mine.py", "--reference", reference)
    assert (found["verdict"], found["got"]) == ("wrong-answer", "6")
    assert found["input"] == "1\n0\n"


def test_python_has_a_large_stack_and_utf_8():
    save("samples/1.in", "é 100000\n")
    save("samples/1.out", "1 100000\n")
    save(
        "deep.py",
        "import functools, sys\nsys.setrecursionlimit(10**6)\n"
        "depth = functools.cache(lambda n: n and 1 + depth(n - 1))\n"
        "word, n = input().split()\nif __name__ == '__main__': print(len(word), depth(int(n)))",
    )
    assert report("samples", "deep.py")["verdict"] == "passed"


def test_python_for_a_linux_judge_runs_and_a_wildcard_names_it():
    save("samples/1.in", "7\n")
    save("samples/1.out", "7\n")
    echo = "import threading\nthreading.stack_size(1 << 28)\nn = open('/dev/stdin').read()\n"
    save("O'Brien/a.py", echo + "threading.Thread(target=__builtins__.print, args=[n]).start()")
    save("O'Brien/b.py", "print(8)")
    results = report("samples", r"O'Brien\*.py", "--reference", r"python O'Brien\b.py")["results"]
    assert [it["verdict"] for it in results] == ["passed", "wrong-answer"]


def test_a_source_is_built_with_a_large_stack(folder, monkeypatch):
    save("samples/1.in", "3 4\n")
    save("samples/1.out", "6\n")
    built = executable("volatile char room[1 << 26]; room[0] = 1")
    if not ON_WINDOWS:
        # Wine has no compiler, so this one hands over what was built outside.
        copies = f"import shutil, sys\nif '-o' in sys.argv: shutil.copy(r'Z:{folder / built}', "
        save("tools/copies.py", copies + "sys.argv[sys.argv.index('-o') + 1])")
        save("tools/gcc.bat", "@python tools/copies.py %*")
        monkeypatch.setenv("WINEPATH", f"{os.environ['WINEPATH']};{folder}/tools")
    assert report("samples", built)["verdict"] != "passed"
    assert report("samples", "cuts.c")["verdict"] == "passed"


def test_a_function_is_called_and_its_error_is_shown():
    save("cuts.py", "class Solution:\n    def cuts(self, rows, cols):\n        return 1 // 0")
    found = report("max-cuts", "cuts.py")
    assert found["verdict"] == "crash"
    assert "line 3" in found["errors"] and "large_stack" not in found["errors"]


@pytest.mark.parametrize(
    ("mistake", "verdict", "hint"),
    [
        ("", "passed", ""),
        ("a++", "wrong-answer", ""),
        ("*(volatile int *) 0 = 1", "crash", "0xC0000005"),
        # Wine loses the status of a program that fills its stack.
        ("deep(0)" if ON_WINDOWS else "return 0xC00000FD", "crash", "stack"),
        ("return 7", "crash", "status 7"),
    ],
)
def test_an_executable_gets_its_verdict(mistake, verdict, hint):
    found = report("max-cuts", executable(mistake))
    assert found["verdict"] == verdict
    assert hint in found.get("hint", "")


@pytest.mark.parametrize(
    ("mistake", "verdict", "limit"),
    [
        ("for (volatile int i = 0;; i++)", "time-limit", "0.3"),
        ("for (;;) *(volatile char *) __builtin_malloc(4096) = 1", "memory-limit", "30"),
        ('for (;;) printf("%9999d", 1)', "output-limit", "30"),
    ],
)
def test_each_limit_holds(mistake, verdict, limit):
    save("samples/1.in", "3 4\n")
    save("samples/1.out", "6\n")
    found = report("samples", executable(mistake), "--memory-limit", "100", limit=limit)
    assert found["verdict"] == verdict


def spawner(folder, rest):
    """Saves a program. Returns a file that its child makes, and a search for that child."""
    mark = folder / f"started-{os.getpid()}"
    path = str(mark) if ON_WINDOWS else f"Z:{mark}"
    save("spawns.py", SPAWNS.replace("MARK", repr(path)) + rest)
    save("samples/1.in", "1\n")
    save("samples/1.out", "1\n")

    def children():
        everyone = psutil.process_iter(["cmdline"])
        return [it for it in everyone if mark.name in " ".join(it.info["cmdline"] or [])]

    return mark, children


def test_no_process_is_left_behind(folder):
    mark, children = spawner(folder, "print(1)")
    assert report("samples", "spawns.py")["verdict"] == "passed"
    assert mark.exists()
    assert not psutil.wait_procs(children(), timeout=30)[1]


@pytest.mark.parametrize("is_killed", [False, True])
def test_no_process_outlives_an_interrupt_or_a_kill(folder, is_killed):
    mark, children = spawner(folder, "time.sleep(999)")
    words = COMMAND + ["test", "samples", "spawns.py", "--time-limit", "99"]
    group = subprocess.CREATE_NEW_PROCESS_GROUP if ON_WINDOWS else 0
    with subprocess.Popen(words, creationflags=group) as tester:
        while not mark.exists():
            assert tester.poll() is None
            time.sleep(0.01)
        started = children()
        assert started
        if is_killed:
            tester.kill()
        else:
            tester.send_signal(signal.CTRL_BREAK_EVENT if ON_WINDOWS else signal.SIGINT)
            assert tester.wait() == 130
    assert not psutil.wait_procs(started, timeout=30)[1]
