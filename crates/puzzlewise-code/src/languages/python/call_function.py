"""Calls a function of a user's file, for the request on standard input.

Usage: call_function.py COPY ORIGINAL plain|listing. The crate puzzlewise-code describes the
request and the reply, in its module `call`.
"""

import builtins
import importlib
import json
import os
import sys
import time
import types
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, NoReturn

MARK = "\x1epuzzlewise:"

# A longer chain of nodes is taken for a cycle.
MAX_NODES = 5_000_000

# What LeetCode imports for a solution. Of two that have a name, the first wins.
SITE_MODULES = (
    "collections itertools functools heapq bisect math operator string typing copy random re sys "
    "statistics json time datetime fractions decimal io sortedcontainers"
).split()
SORTED_CONTAINERS = {"sortedcontainers", "SortedDict", "SortedKeyList", "SortedList", "SortedSet"}

# A file that uses one of these, and does not define it, was written for such a site.
SITE_SIGNS = {"List", "Optional", "ListNode", "TreeNode"}


# The nodes of the latest tree, by their values.
tree_nodes: dict[Any, Any] = {}

# For each node of a list with a cycle, how long that list is.
cycle_lengths: dict[int, int] = {}


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


class ExampleCall(BaseException):
    """Stops a listing's own example, which could leave state behind."""


def refuse(cause: str) -> NoReturn:
    sys.stdout.write(f"{MARK}{MARK}U{cause}\n")
    sys.exit(0)


def undefined_names(source: str, path: str, is_class: bool) -> set[str]:
    """None unless the file was written for a site that has them."""
    import symtable

    top = symtable.symtable(source, path, "exec")
    tables, used = [top], set[str]()
    for table in tables:
        tables += table.get_children()
        used.update(symbol.get_name() for symbol in table.get_symbols() if symbol.is_global())
    symbols = top.get_symbols()
    defined = {each.get_name() for each in symbols if each.is_imported() or each.is_namespace()}
    undefined = used - defined - set(vars(builtins))
    is_for_site = is_class or "Solution" in defined or undefined & SITE_SIGNS
    return undefined if is_for_site else set()


def is_used_as_module(name: str, source: str, module: types.ModuleType) -> bool:
    """Tells `bisect.insort(a, x)` from `bisect(a, x)`, and `datetime.date` from `datetime.now`."""
    if not hasattr(module, name):
        return True
    import ast

    nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)]
    members = [node.attr for node in nodes if getattr(node.value, "id", None) == name]
    return any(hasattr(module, member) for member in members)


def site_module(name: str) -> types.ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError:
        refuse(f"it needs the package {name}, which is not installed")


def site_names(source: str, path: str, is_class: bool) -> dict[str, Any]:
    """Only what the source uses, since importing everything would take longer than most runs."""
    names: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
    missing = undefined_names(source, path, is_class)
    for name in missing.intersection(SITE_MODULES):
        module = site_module(name)
        names[name] = module if is_used_as_module(name, source, module) else getattr(module, name)
    for name in SITE_MODULES:
        missing -= set(names)
        if missing and (name != "sortedcontainers" or missing & SORTED_CONTAINERS):
            found = {other for other in missing if not other.startswith("__")}
            module = site_module(name)
            names |= {other: getattr(module, other) for other in found & set(dir(module))}
    return names


def load_listing(source: str, path: str, function: str, scope: dict[str, Any]) -> None:
    """Runs each statement at the top, as far as it gets without calling `function`."""
    import ast

    is_loading = True

    def guarded(real: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **named: Any) -> Any:
            if is_loading:
                raise ExampleCall
            return real(*arguments, **named)

        return call

    real = guard = None
    for statement in ast.parse(source, path).body:
        try:
            exec(compile(ast.Module([statement], []), path, "exec"), scope)
        except ExampleCall:
            pass
        except Exception:
            # After the function, only the example is left, which may need what was stopped.
            if guard is None:
                raise
        if isinstance(statement, ast.FunctionDef) and statement.name == function:
            real = scope[function]
            guard = scope[function] = guarded(real)
    is_loading = False
    if guard is not None and scope[function] is guard:
        scope[function] = real


def find(scope: dict[str, Any], path: str) -> Any:
    owner, _, name = path.rpartition(".")
    function = getattr(scope[owner](), name) if owner else scope.get(name)
    if not callable(function) and "Solution" in scope:
        function = getattr(scope["Solution"](), name, None)
    return function if callable(function) else refuse(f"the file has no function `{name}`")


def build(tagged: dict[str, Any], scope: dict[str, Any]) -> Any:
    [(tag, items)] = tagged.items()
    if tag in ("set", "tuple"):
        return set(items) if tag == "set" else tuple(items)
    if tag == "node":
        return tree_nodes[items]
    has_cycle = tag == "linked" and items and str(items[-1]).startswith("@")
    entry = int(items.pop()[1:]) if has_cycle else None
    make = scope.get("ListNode", ListNode) if tag == "linked" else scope.get("TreeNode", TreeNode)
    nodes: list[Any] = [None if item is None else make(item) for item in items]
    later = iter(nodes[1:])
    for node in filter(None, nodes):
        for link in ["next"] if tag == "linked" else ["left", "right"]:
            setattr(node, link, next(later, None))
    if tag == "tree":
        tree_nodes.update((node.val, node) for node in reversed(nodes) if node)
    if entry is not None:
        nodes[-1].next = nodes[entry]
        for node in nodes:
            cycle_lengths[id(node)] = len(nodes)
    return nodes[0] if nodes else None


def node_values(first: Any, links: list[str]) -> list[Any]:
    """A linked list in order, or a tree level by level."""
    nodes = [first]
    for node in nodes:
        if len(nodes) == cycle_lengths.get(id(first)):
            break
        nodes += [] if node is None else [getattr(node, link) for link in links]
        if len(nodes) > MAX_NODES:
            raise ValueError("the nodes of the result form a cycle")
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def in_order(items: Iterable[Any]) -> list[Any]:
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)


def plain(value: Any) -> Any:
    """What JSON can hold of a value that is no list, string or number."""
    if hasattr(value, "val"):
        return node_values(value, ["next"] if hasattr(value, "next") else ["left", "right"])
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Set):
        return in_order(value)
    if isinstance(value, Iterable):
        return list(value)
    if str(value) == object.__repr__(value):
        refuse(f"a result of the type `{type(value).__name__}` is not supported")
    return str(value)


def as_json(value: Any) -> str:
    """JSON's own writer is far quicker, but would not put the keys of a mapping in order."""
    try:
        text = json.dumps(value, separators=(",", ":"))
    except (TypeError, ValueError):
        return as_any_json(value)
    return as_any_json(value) if "{" in text else text


def as_any_json(value: Any) -> str:
    if isinstance(value, Mapping):
        return as_any_json([[key, value[key]] for key in in_order(value)])
    if isinstance(value, (list, tuple)) and not set(map(type, value)) <= {int, float, str}:
        return f"[{','.join(map(as_any_json, value))}]"
    if isinstance(value, (list, tuple, str, int, float)) or value is None:
        return json.dumps(value)
    return as_any_json(plain(value))


def operate(owner: Any, calls: list[Any], catches: bool) -> str:
    """Makes an object, and gives the results of its operations."""
    instance, results = owner(*calls[0]), ["void"]
    for name, what, *arguments in calls[1:]:
        try:
            result = getattr(instance, name)(*arguments)
        except (RecursionError, MemoryError):
            raise
        except Exception as error:
            if not catches:
                raise
            print(f"{name}: {error!r}", file=sys.stderr)
            results.append("raised")
        else:
            results.append(what if what == "void" else as_json(result))
    return f"[{','.join(results)}]"


def main() -> None:
    copy, original, mode = sys.argv[1:]
    request = sys.stdin.read()
    path, shown, numbers = json.loads(request[: request.index("]") + 1] + "]")
    is_class = isinstance(shown, str)
    with open(copy, encoding="utf-8") as file:
        source = file.read()
    sys.setrecursionlimit(10**6)
    sys.argv, sys.path[0] = [original], os.path.dirname(os.path.abspath(original))

    def number(index: int, written: int) -> Any:
        return written if numbers[index] is None else numbers[index]

    # Under another name than __main__, the file's own test code does not run.
    module = sys.modules["solution"] = types.ModuleType("solution" if path else "__main__")
    scope = vars(module)
    scope |= {"__file__": original, "puzzlewise_number": number}
    scope |= site_names(source, original, is_class)
    if not path:
        sys.stdout.write(MARK)
    if path and mode == "listing":
        load_listing(source, original, path, scope)
    else:
        exec(compile(source, original, "exec"), scope)
    if not path:
        return

    for arguments in json.loads(request, object_hook=lambda tagged: build(tagged, scope))[3:]:
        function = find(scope, path)
        sys.stdout.write(MARK)
        started = time.perf_counter()
        result = (
            operate(function, arguments, shown == "tries") if is_class else function(*arguments)
        )
        os.write(2, f"{MARK}{1000 * (time.perf_counter() - started):.0f}\n".encode())
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        if shown is not False and not is_class:
            result = next(iter(arguments), None) if shown is True else [result, arguments[shown]]
        sys.stdout.write(f"{MARK}V{result if is_class else as_json(result)}\n")


def show_error(kind: type[BaseException], error: BaseException, trace: Any) -> None:
    """Leaves out the frames of this file, which mean nothing to the user."""
    frame = trace
    while frame is not None and frame.tb_frame.f_code.co_filename == __file__:
        frame = frame.tb_next
    sys.__excepthook__(kind, error.with_traceback(frame or trace), frame or trace)


sys.excepthook = show_error
main()
