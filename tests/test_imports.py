"""No module imports itself by way of others, even inside a function. import-linter holds the layers."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from .manual import ROOT


def test_the_modules_import_each_other_in_no_circle():
    imports = {}
    for path in (path for top in ("simcore", "analysis", "reports", "cli") for path in (ROOT / top).rglob("*.py")):
        package = ".".join(("evenkeel", *path.parent.relative_to(ROOT).parts))
        found = imports.setdefault(package if path.stem == "__init__" else f"{package}.{path.stem}", set())
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                found.update([source] if node.module else (f"{source}.{alias.name}" for alias in node.names))
    assert "evenkeel.simcore.model.forward_model" in imports["evenkeel.simcore.barrage.contracts"]
    TopologicalSorter(imports).prepare()
