"""The Python versions and systems that the README names are those that the package allows."""

import ast
import re
import tomllib
from pathlib import Path

from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
NOT_ON_WINDOWS = {"fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty"}


def test_the_readme_names_the_allowed_pythons_and_no_other():
    allowed = SpecifierSet(PROJECT["project"]["requires-python"]).filter(f"3.{minor}" for minor in range(40))
    assert set(re.findall(r"(?:Python|,|or|py) -?(3\.\d+)\b", README)) == set(allowed)


def test_no_module_needs_one_that_windows_lacks_to_be_imported():
    imported = set()
    for package in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.parse(path.read_bytes()).body:
                if isinstance(node, ast.Import):
                    imported |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    imported.add(node.module)
    assert "duckdb" in imported
    assert not imported & NOT_ON_WINDOWS
