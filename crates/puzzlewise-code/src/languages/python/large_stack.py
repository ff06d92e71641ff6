"""Usage: large_stack.py SCRIPT ARGUMENT... Runs SCRIPT in a thread with a large stack.

On Windows the main thread has a few MiB, which a recursion through `functools.cache` soon fills.
"""

import os
import sys
import threading
import types

# The most that Python allows there.
STACK_BYTES = (256 << 20) - 4096


def run(errors: list[BaseException]) -> None:
    sys.argv.pop(0)
    sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
    script = sys.modules["__main__"] = types.ModuleType("__main__")
    script.__file__ = sys.argv[0]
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
