"""Runs one program after another in the same interpreter, each as if it were the first."""

import asyncio
import atexit
import contextlib
import functools
import linecache
import os
import re
import shutil
import sys
import threading
import traceback
import types
import warnings
from typing import NoReturn

import modules

INPUT, ANSWER, CALLER = "/tmp/stdin", "/tmp/stdout", "call_function.py"

MAX_CALLS_SHOWN = 50

# The messages for a number that fits in a machine word on a judge, but not in WebAssembly.
SMALL_WORD = re.compile(r"convert to C (ssize_t|long|unsigned long)$|<= sys\.maxsize")

OUTPUTS = {1: os.dup(1), 2: os.dup(2)}

# Contest programs start a thread to get a deeper stack. A browser has none, so it runs at once.
vars(threading).update(stack_size=lambda *_: 0)
for method, action in {"start": lambda self: self.run(), "join": lambda *_: None}.items():
    setattr(threading.Thread, method, action)

# Programs take this for infinity, and judges have 64 bits.
vars(sys).update(maxsize=2**63 - 1)

os.remove("/dev/stdin")
os.symlink(os.path.abspath(INPUT), "/dev/stdin")

# A program on HackerRank writes its answer to this file.
os.environ["OUTPUT_PATH"] = ANSWER
warnings.simplefilter("ignore", SyntaxWarning)
ENVIRONMENT = dict(os.environ)
FOLDER = os.getcwd()

# Of the current run, once it has called `os._exit`.
exit_statuses: list[int] = []


def exit_at_once(status: int) -> NoReturn:
    """The real one would end the interpreter. As with that, nothing more is printed."""
    exit_statuses.append(status % 256)
    with open(os.devnull, "w") as nowhere:
        for number in OUTPUTS:
            os.dup2(nowhere.fileno(), number)
    raise SystemExit


vars(os).update(_exit=exit_at_once)


class Unsupported(BaseException):
    """Not an `Exception`, which the program might catch."""


def refuse_event_loop(*_: object, **__: object) -> NoReturn:
    raise Unsupported("there is no `asyncio.run` here")


# Each would wait for another task, thread or process, which cannot run meanwhile.
vars(asyncio).update(run=refuse_event_loop)
for name in ["concurrent.futures.thread", "concurrent.futures.process", "multiprocessing"]:
    vars(sys)["modules"][name] = None


@functools.lru_cache(maxsize=8)
def compiled(source: str, path: str) -> types.CodeType:
    return compile(source, path, "exec", dont_inherit=True)


def syntax_error(source: str, path: str) -> str:
    try:
        compiled(source, path)
    except (SyntaxError, ValueError) as error:
        return "".join(traceback.format_exception_only(error))
    return ""


def reset(path: str) -> None:
    exit_statuses.clear()
    if os.environ != ENVIRONMENT:
        os.environ.clear()
        os.environ.update(ENVIRONMENT)
    os.chdir(FOLDER)
    for name in set(os.listdir()) - {path}:
        (shutil.rmtree if os.path.isdir(name) else os.remove)(name)
    opened = os.open(INPUT, os.O_RDONLY)
    if opened != 0:
        os.dup2(opened, 0)
        os.close(opened)
    for number, original in OUTPUTS.items():
        os.dup2(original, number)
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        stream = open(number, "w" if number else "r", encoding="utf-8", closefd=False)
        vars(sys).update({name: stream, f"__{name}__": stream})
    sys.setrecursionlimit(1000)
    sys.set_int_max_str_digits(4300)
    linecache.clearcache()
    if decimal := sys.modules.get("decimal"):
        decimal.setcontext(decimal.Context())


def show(error: BaseException) -> None:
    """Prints only the innermost calls, since a deep recursion's would take seconds."""
    calls: list[types.TracebackType] = []
    trace = error.__traceback__
    while trace := trace and trace.tb_next:
        calls.append(trace)
    trace = next(iter(calls[-MAX_CALLS_SHOWN:]), None)
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    # To free a long chain at once would fill the browser's stack.
    error.__traceback__ = trace = None
    while calls:
        calls.pop().tb_next = None


def execute(code: types.CodeType, scope: dict[str, object]) -> int:
    try:
        exec(code, scope)
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            return (stop.code or 0) % 256
        print(stop.code, file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        raise Unsupported(f"there is no module `{error.name}` here") from None
    except FileNotFoundError as error:
        raise Unsupported(f"it opens the file `{error.filename}`. Use standard input") from None
    except Unsupported:
        raise
    except BaseException as error:
        if isinstance(error, OverflowError | ValueError) and SMALL_WORD.search(str(error)):
            raise Unsupported("it needs a length or an index of more than 32 bits") from None
        show(error)
        return 1
    return 0


def run(source: str, path: str, caller_source: str, caller_mode: str) -> int | str:
    """Returns the exit status, or else why the program cannot run here."""
    reset(path)
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    sys.argv = [CALLER, path, path, caller_mode] if caller_mode else [path]
    main.__file__ = sys.argv[0]
    try:
        code = compiled(caller_source if caller_mode else source, sys.argv[0])
        status = execute(code, vars(main))
        return exit_statuses[0] if exit_statuses else status
    except Unsupported as cause:
        return str(cause)
    finally:
        atexit._run_exitfuncs()
        streams = [sys.stdout, sys.__stdout__, sys.stderr]
        modules.restore()
        for stream in filter(None, streams):
            with contextlib.suppress(Exception):
                stream.flush()
        # Files that it left open are closed now, and not during the next run.
        for module in filter(None, [main, sys.modules.pop("solution", None)]):
            vars(module).clear()
        with contextlib.suppress(FileNotFoundError):
            with open(ANSWER, "rb") as answer:
                os.write(OUTPUTS[1], answer.read())
            os.remove(ANSWER)
