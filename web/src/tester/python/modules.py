"""Undoes a program's changes to the standard library. Importing it afresh would be far slower."""

import contextlib
import gc
import importlib._bootstrap
import sys
import types
from typing import Protocol

HEAP_TYPE, IMMUTABLE_TYPE = 1 << 9, 1 << 8

Names = dict[str, object]


class Watcher(Protocol):
    """Tells which dictionaries were changed. Comparing them all takes longer than most runs."""

    def watch(self, address: int, /) -> None: ...
    def changed(self) -> list[int]: ...
    def clear(self) -> None: ...


watcher: Watcher
modules: dict[str, types.ModuleType] = {}

# Each as it was when it had just been imported. The key is the address of its dictionary.
namespaces: dict[int, tuple[Names, Names]] = {}
classes: dict[int, tuple[type, Names]] = {}
lists: list[tuple[list[object], list[object]]] = []


def is_standard(name: str) -> bool:
    return name.partition(".")[0] in sys.stdlib_module_names


def watched_address(names: Names) -> int:
    watcher.watch(id(names))
    return id(names)


def remember_new() -> None:
    for name, module in list(sys.modules.items()):
        if name in modules or not is_standard(name) or not isinstance(module, types.ModuleType):
            continue
        modules[name], names = module, vars(module)
        namespaces.setdefault(watched_address(names), (names, dict(names)))
        parent, _, child = name.rpartition(".")
        if parent in modules and vars(modules[parent]).get(child) is module:
            namespaces[id(vars(modules[parent]))][1][child] = module
        for key, value in names.items():
            if isinstance(value, type):
                if value.__flags__ & (HEAP_TYPE | IMMUTABLE_TYPE) == HEAP_TYPE:
                    # `vars` gives only a view of a class's dictionary.
                    [members] = gc.get_referents(vars(value))
                    classes.setdefault(watched_address(members), (value, dict(members)))
            elif type(value) is list and not key.startswith("_"):
                lists.append((value, list(value)))


def watch_imports(new_watcher: Watcher) -> None:
    """Remembers each module once the outermost import has ended, before a program can change it."""
    global watcher
    watcher = new_watcher
    bootstrap = vars(importlib._bootstrap)
    find_and_load, depth = bootstrap["_find_and_load"], 0

    def watched(*arguments: object) -> object:
        nonlocal depth
        depth += 1
        try:
            return find_and_load(*arguments)
        finally:
            depth -= 1
            if depth == 0:
                remember_new()

    bootstrap["_find_and_load"] = watched
    remember_new()


def restore() -> None:
    changed = {*watcher.changed()}
    # Until the built-in names are back, none of them can be trusted.
    for address in namespaces.keys() & changed:
        current, names = namespaces[address]
        current.update(names)
        for added in current.keys() - names.keys():
            del current[added]
    sys.modules.update(modules)
    for address in classes.keys() & changed:
        kind, names = classes[address]
        for key in vars(kind).keys() - names.keys():
            type.__delattr__(kind, key)
        for key, value in names.items():
            if vars(kind).get(key) is not value:
                with contextlib.suppress(AttributeError, TypeError):
                    type.__setattr__(kind, key, value)
    for current_items, items in lists:
        current_items[:] = items
    watcher.clear()
