"""The rules for how the source is laid out."""

import ast
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import spacy_sts

ROOT = Path(spacy_sts.__file__).parent
# Each may import only from those before it.
LAYERS = """errors arrays storage vectors scode pages scorer classifier baselines
corpora components evaluation search training cli""".split()
# Extensions are the way into `search` for a Doc, so these import it inside their functions.
CALL_SEARCH = {"components/passages.py"}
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
        layer = LAYERS.index(package_of(path))
        for node, name in imports(path, tree):
            if name[0] == "spacy":
                allowed = layer >= LAYERS.index("corpora")
            elif name[0] == "spacy_sts" and name[1] == "search" and path in CALL_SEARCH:
                allowed = node not in tree.body  # so not when the module is loaded
            else:
                allowed = name[0] != "spacy_sts" or LAYERS.index(name[1]) <= layer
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


def test_no_private_member_is_used_from_another_package():
    assert foreign_private_uses(MODULES) == []


def test_those_two_checks_notice_a_fault():
    sources = {
        "scorer/a.py": "import spacy\nfrom .. import search\ndef _hidden(): ...",
        "components/passages.py": "from ..search import a\ndef f():\n from ..search import b",
        "cli/b.py": "from ..scorer.a import _other\nthing._hidden()",
    }
    modules = {path: ast.parse(source) for path, source in sources.items()}
    wrong = [name for _, name in wrong_imports(modules)]
    assert wrong == ["spacy", "spacy_sts.search", "spacy_sts.search.a"]
    assert foreign_private_uses(modules) == [("cli/b.py", "_other"), ("cli/b.py", "_hidden")]


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path, tree in MODULES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                places[node.name.lstrip("_")].append(path)
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


PROBE = "from ..arrays.kernels import kernel\n@kernel\ndef probe(x):\n    return x + 1\n"
REPORT_CACHED = """
from importlib import import_module
for system in ("scorer", "vectors"):
    probe = import_module(f"spacy_sts.{system}.probe").probe
    probe(1)
    if probe.stats.cache_hits:
        print(system)
"""


def test_an_edit_to_one_system_keeps_the_kernel_cache_of_another(tmp_path, monkeypatch):
    ignore = shutil.ignore_patterns("__pycache__", "models")
    package = shutil.copytree(ROOT, tmp_path / "spacy_sts", ignore=ignore)
    for system in ("scorer", "vectors"):
        (package / system / "probe.py").write_text(PROBE)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))

    def cached_after_editing(folder):
        (package / folder / "edited.py").write_text(PROBE)
        run = [sys.executable, "-c", REPORT_CACHED]
        return subprocess.check_output(run, cwd=tmp_path, text=True).split()

    assert cached_after_editing("cli") == []  # the first run compiles
    assert cached_after_editing("scorer") == ["vectors"]
    assert cached_after_editing("arrays") == []  # any kernel may call those of `arrays`


def files_that_kernels_read(path, tree):
    """The other files whose names this module's compiled functions use."""
    files = {}
    for _, name in imports(path, tree):
        candidates = ("/".join(parts) + ".py" for parts in (name[1:], name[1:-1]))
        if name[0] == "spacy_sts" and (file := next((c for c in candidates if c in MODULES), None)):
            files[name[-1]] = file
    for alias in (node for node in ast.walk(tree) if isinstance(node, ast.alias)):
        if alias.asname and alias.name in files:
            files[alias.asname] = files[alias.name]
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        if any(ast.unparse(d).endswith(("kernel", "subroutine")) for d in function.decorator_list):
            nodes = (node for statement in function.body for node in ast.walk(statement))
            yield from (files[n.id] for n in nodes if isinstance(n, ast.Name) and n.id in files)


def test_the_kernel_cache_watches_every_file_that_a_kernel_reads():
    """Or else an edit to that file would leave the old code running."""
    reads = {
        (path, file)
        for path, tree in MODULES.items()
        for file in files_that_kernels_read(path, tree)
    }
    assert ("scorer/features/pairs.py", "scorer/features/columns.py") in reads
    assert [
        (path, file)
        for path, file in reads
        if package_of(file) not in (package_of(path), "arrays")
        or "kernel" not in (ROOT / file).read_text("utf8")
    ] == []
