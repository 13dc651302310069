"""The rules for how the source is laid out."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import spacy_sts

ROOT = Path(spacy_sts.__file__).parent
# The rooms. A package may import only from earlier lines.
LAYERS = [
    line.split()
    for line in """errors
    arrays storage
    scorer vectors scode baselines
    search
    classifier
    documents corpora
    pages
    components
    api
    evaluation tables
    training
    cli""".splitlines()
]
LAYER_OF = {package: i for i, packages in enumerate(LAYERS) for package in packages}
NAMED_TUPLE_METHODS = {"_asdict", "_fields", "_make", "_replace"}  # public, despite the underscore

# Each module's syntax tree by its path in the package, without the top-level __init__ and __main__.
MODULES = {
    file.relative_to(ROOT).as_posix(): ast.parse(file.read_text("utf8"))
    for file in sorted(ROOT.rglob("*.py"))
    if file.parent != ROOT or not file.name.startswith("__")
}


def package_of(path):
    return path.split("/")[0].removesuffix(".py")


def imports(path, tree):
    """Each import statement, with the full dotted name of each thing that it imports."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = ["spacy_sts", *path.split("/")][: -node.level] if node.level else []
            module = base + (node.module.split(".") if node.module else [])
            yield from ((node, [*module, alias.name]) for alias in node.names)


def wrong_imports(modules):
    found = []
    for path, tree in modules.items():
        package = package_of(path)
        for _, name in imports(path, tree):
            if name[0] == "spacy":
                allowed = LAYER_OF[package] >= LAYER_OF["documents"] and package != "pages"
            elif name[0] == "spacy_sts":
                allowed = name[1] == package or LAYER_OF[name[1]] < LAYER_OF[package]
            else:
                allowed = True
            if not allowed:
                found.append((path, ".".join(name)))
    return found


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in NAMED_TUPLE_METHODS


def defined_names(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif (
            isinstance(node, ast.Attribute)
            and isinstance(node.ctx, ast.Store)
            and ast.unparse(node.value) == "self"
        ):
            yield node.attr


def foreign_private_uses(modules):
    """Private names that a package imports from another, or uses though only others define them."""
    definers = defaultdict(set)
    for path, tree in modules.items():
        for name in filter(is_private, defined_names(tree)):
            definers[name].add(package_of(path))
    found = []
    for path, tree in modules.items():
        package = package_of(path)
        for _, name in imports(path, tree):
            if name[0] == "spacy_sts" and name[1] != package and any(map(is_private, name)):
                found.append((path, name[-1]))
        used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        found += [(path, name) for name in used & set(definers) if package not in definers[name]]
    return found


def test_imports_go_one_way_and_the_mathematics_knows_no_spacy():
    assert wrong_imports(MODULES) == []


def test_no_modules_import_each_other():
    """Not inside a function either, nor for their types alone."""
    graph = defaultdict(set)
    for path, tree in MODULES.items():
        for _, name in imports(path, tree):
            candidates = ("/".join(parts) + ".py" for parts in (name[1:], name[1:-1]))
            graph[path].update(c for c in candidates if name[0] == "spacy_sts" and c in MODULES)
    assert "scorer/batch.py" in graph["scorer/model.py"]
    TopologicalSorter(graph).prepare()  # raises CycleError


def test_no_private_member_is_used_from_another_package():
    assert foreign_private_uses(MODULES) == []


def test_those_two_checks_notice_a_fault():
    sources = {
        "scorer/a.py": "import spacy\nfrom .. import search\ndef _hidden(): ...",
        "components/passages.py": "from ..search import a\ndef f():\n from ..api import b",
        "cli/b.py": "from ..scorer.a import _other\nthing._hidden()",
    }
    modules = {path: ast.parse(source) for path, source in sources.items()}
    wrong = [name for _, name in wrong_imports(modules)]
    assert wrong == ["spacy", "spacy_sts.search", "spacy_sts.api.b"]
    assert foreign_private_uses(modules) == [("cli/b.py", "_other"), ("cli/b.py", "_hidden")]


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path, tree in MODULES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                places[node.name.lstrip("_")].append(path)
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
