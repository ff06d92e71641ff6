"""Usage: large_stack.py SCRIPT ARGUMENT... Runs SCRIPT in a thread with a large stack.

On Windows the main thread has a few MiB, which a recursion through `functools.cache` soon fills.
"""

import builtins
import os
import sys
import threading
import types
from typing import Any

# Windows sets all of it aside at once, and Python refuses 256 MiB.
STACK_BYTES = 128 << 20


def imitate_judge() -> None:
    """Lets code that was written for Linux ask for a huge stack, and open /dev/stdin."""
    set_size, open_file = threading.stack_size, builtins.open

    def stack_size(size: int = 0) -> int:
        return set_size(min(size, STACK_BYTES))

    def open_input(file: Any, *others: Any, **options: Any) -> Any:
        return open_file(os.dup(0) if file == "/dev/stdin" else file, *others, **options)

    set_size(0)
    vars(threading)["stack_size"], vars(builtins)["open"] = stack_size, open_input


def run(errors: list[BaseException]) -> None:
    imitate_judge()
    sys.argv.pop(0)
    sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
    script = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(script).update(__file__=sys.argv[0], __builtins__=builtins)
    try:
        with open(sys.argv[0], "rb") as file:
            code = compile(file.read(), sys.argv[0], "exec")
        exec(code, vars(script))
    except SystemExit as error:
        errors.append(error)
    except BaseException as error:
        trace = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        errors.append(SystemExit(1))


def main() -> None:
    errors: list[BaseException] = []
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=run, args=[errors])
    thread.start()
    thread.join()
    if errors:
        raise errors[0]


main()
