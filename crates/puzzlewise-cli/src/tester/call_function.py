"""Calls a function of a user's file with the JSON arguments on standard input.

Usage: call_function.py FILE NAME NOTHING. It prints what the function returns, or NOTHING for None
or an empty list. With no input, it only checks that the function exists.
"""

import json
import os
import sys
import types

NO_SUCH_FUNCTION = 42

# Sites that want a `Solution` class let it use these without an import.
PRELUDE = """
from typing import *
from bisect import *
from collections import *
from functools import *
from heapq import *
from itertools import *
from math import gcd, inf
import bisect, collections, functools, heapq, itertools, math
"""


def load(path: str, name: str) -> object:
    with open(path, "rb") as file:
        source = file.read()
    # Under another name than __main__, the file's own test code does not run.
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = path
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    if b"class Solution" in source or b"List[" in source:
        exec(PRELUDE, vars(module))
    given = dict(vars(module))
    exec(compile(source, path, "exec"), vars(module))
    function = vars(module).get(name)
    if function is not given.get(name):
        return function
    return getattr(module.Solution(), name, None) if hasattr(module, "Solution") else None


def as_text(value: object) -> str:
    if isinstance(value, (set, frozenset)):
        value = sorted(value)
    if isinstance(value, (list, tuple)):
        return " ".join(map(as_text, value))
    return "" if value is None else str(value)


def main() -> None:
    path, name, nothing = sys.argv[1:]
    arguments = sys.stdin.read()
    # What the function prints is not its answer.
    answer, sys.stdout = sys.stdout, sys.stderr
    sys.setrecursionlimit(10**6)
    function = load(path, name)
    if not callable(function):
        print(f"\n{path} has no function `{name}`, and no `Solution().{name}`")
        sys.exit(NO_SUCH_FUNCTION)
    if arguments:
        print(as_text(function(*json.loads(arguments))) or nothing, file=answer)


main()
