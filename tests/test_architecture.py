"""The shape of the package, as docs/code.md describes it."""

import ast
import re
import shutil
import subprocess
import sys

import pytest

from summarizers.text.samples import ROOT

PACKAGE, TOUR = ROOT / "summarizers", (ROOT / "docs" / "code.md").read_text("utf-8")
LAYERS = [
    name for row in re.findall(r"^\| (`.*?) \|", TOUR, re.MULTILINE) for name in re.findall(r"`(\w+)(?:/|\.py)`", row)
]
WITHOUT_MODELS = """
import sys
BLOCKED = {"torch", "transformers", "sentence_transformers", "sklearn"}
class Blocker:
    def find_spec(self, name, *_):
        if name in BLOCKED:
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, Blocker())
"""


def imported_layers(path):
    """Imports inside functions and for type checking count too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            for alias in node.names:
                parts = [*(node.module.split(".") if isinstance(node, ast.ImportFrom) else ()), *alias.name.split(".")]
                yield from parts[1:2] if parts[0] == "summarizers" else ()


def python(program, cwd=ROOT):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_tour_lists_every_folder():
    assert sorted(LAYERS) == sorted(path.stem for path in PACKAGE.iterdir() if path.name[0].isalpha())


@pytest.mark.parametrize("layer", LAYERS)
def test_each_folder_imports_only_from_those_above_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    assert [(str(path), other) for path in paths for other in imported_layers(path) if other not in allowed] == []


@pytest.mark.parametrize("command", ["", "summarize", "evaluate", "train", "study", "check", "serve"])
def test_help_needs_neither_models_nor_numpy(command):
    program = f"BLOCKED.add('numpy')\nsys.argv[1:] = {[*command.split(), '--help']}\n"
    assert "usage:" in python(f"{WITHOUT_MODELS}{program}from summarizers.cli.main import main\nmain()")


def test_the_page_starts_without_torch():
    program = """
from streamlit.testing.v1 import AppTest
page = AppTest.from_string("from summarizers.ui.page import show; show()").run(timeout=120)
print([error.message for error in page.exception], "Compare" in [button.label for button in page.button])
"""
    assert python(WITHOUT_MODELS + program) == "[] True\n"


def test_methods_without_a_model_run_and_are_checked_without_torch():
    program = """
from summarizers import Settings, compare
from summarizers.engine.signature import signature
methods, text = ["lead", "textrank", "random", "oracle"], "The wound healed well. The cast came off. He walks."
results = compare(text, methods, words=4, reference="It healed.").results
print([(result.error, result.assessment.check_error) for result in results], signature(Settings(methods))["models"])
"""
    assert python(WITHOUT_MODELS + program) == f"{[(None, None)] * 4} {{}}\n"


def test_the_tours_method_takes_one_file_and_one_row(tmp_path):
    source, row = re.findall(r"```python\n(.*?)```", TOUR.partition("## Adding a method")[2], re.DOTALL)
    methods = tmp_path / "summarizers" / "methods"
    shutil.copytree(PACKAGE, methods.parent, ignore=shutil.ignore_patterns("weights"))
    (methods / "extractive" / "longest.py").write_text(source, "utf-8")
    registry = (methods / "registry.py").read_text("utf-8")
    (methods / "registry.py").write_text(registry.replace("= {\n", f"= {{\n{row}", 1), "utf-8")
    program = """
from summarizers import compare
from summarizers.explain import explain
comparison = compare("He fell. The left hip was found to be broken. It rained.", ["longest"], words=8)
print(comparison["longest"].text, explain(comparison, "longest").about)
"""
    assert python(WITHOUT_MODELS + program, tmp_path).startswith("The left hip was found to be broken. Longest takes")
