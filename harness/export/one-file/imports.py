"""Prints, as JSON, what the program at argv[1] imports. It runs isolated, so no module of the author's replaces ours."""
import ast
import json
import os
import site
import sys
from importlib.machinery import PathFinder
from importlib.util import decode_source, resolve_name

STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
OLDEST_MINOR = 8
modules = {}
folders = {"": None}
installed = set()
needed_minor = OLDEST_MINOR


def find(name):
    """Adds the module and its parent packages to `modules`, if they are the author's."""
    parent, _, last = name.rpartition(".")
    if parent:
        find(parent)
    if name in modules or parent not in folders or name in sys.builtin_module_names:
        return
    spec = PathFinder.find_spec(last, folders[parent])
    if not spec:
        return
    inside = list(spec.submodule_search_locations or [])
    place = spec.origin if spec.has_location else inside[0]
    if "site-packages" in place or "dist-packages" in place:
        installed.add(name)
    elif not place.startswith(STANDARD_LIBRARY) and (inside or place.endswith(".py")):
        text = read(place) if spec.has_location else ""
        modules[name] = {"name": name, "isPackage": bool(inside), "text": text}
        if inside:
            folders[name] = inside
        follow_imports(text, place, name if inside else parent)


def follow_imports(text, path, package):
    global needed_minor
    tree = ast.parse(text, path)
    while needed_minor < sys.version_info.minor and not parses_in(needed_minor, text):
        needed_minor += 1
    extend_search_path(tree, path)
    for node in ast.walk(tree):
        for name in imported_names(node, package):
            find(name)


def imported_names(node, package):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.level <= len(package.split(".") if package else []):
        base = resolve_name("." * node.level + (node.module or ""), package)
        return [base + "." + alias.name for alias in node.names]
    # `from package import *` loads the submodules that __all__ lists.
    if isinstance(node, ast.Assign) and package and getattr(node.targets[0], "id", "") == "__all__":
        return ["%s.%s" % (package, each.value) for each in ast.walk(node.value) if isinstance(each, ast.Constant)]
    return []


def extend_search_path(tree, path):
    """Runs the statements that change sys.path, with the imports and assignments before them."""
    changes = [each for each in tree.body if any(map(is_sys_path, ast.walk(each)))]
    scope = {"__file__": os.path.abspath(path)}
    for statement in tree.body[: tree.body.index(changes[-1]) + 1] if changes else []:
        if statement in changes or isinstance(statement, (ast.Import, ast.ImportFrom, ast.Assign)):
            try:
                exec(compile(ast.Module([statement], []), path, "exec"), scope)
            except Exception:
                pass  # The statement needs the input, or a definition that was not run.


def is_sys_path(node):
    return isinstance(node, ast.Attribute) and (getattr(node.value, "id", ""), node.attr) == ("sys", "path")


def parses_in(minor, text):
    try:
        return bool(ast.parse(text, feature_version=(3, minor)))
    except SyntaxError:
        return False


def read(path):
    with open(path, "rb") as file:
        return decode_source(file.read())


entry = os.path.abspath(sys.argv[1])
sys.path[:0] = [os.path.dirname(entry), *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
sys.path.append(site.getusersitepackages())
sys.stdout = sys.stderr
sys.tracebacklimit = 0
source = read(entry)
follow_imports(source, entry, "")
futures = [each.end_lineno for each in ast.parse(source).body if getattr(each, "module", "") == "__future__"]
found = {"modules": list(modules.values()), "installed": sorted(installed), "neededMinor": needed_minor}
json.dump({**found, "headLines": max(futures, default=0)}, sys.__stdout__)
