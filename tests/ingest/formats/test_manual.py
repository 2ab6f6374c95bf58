"""What the manual says of formats is what the readers do."""

import ast
import re
from pathlib import Path

import yaml

from corpusdx_ingest import ReadContext
from corpusdx_ingest._base import limits as _limits
from corpusdx_ingest._formats import _registry as _readers
from corpusdx_ingest._formats.options import ReaderOptions
from corpusdx_ingest._ids import links as _links
from ingest.formats.reading import source
from ingest.formats.writers import save

DOCS = Path(__file__).parents[3] / "docs"
PAGE, LIMITS, EXTEND = (
    (DOCS / name).read_text(encoding="utf-8")
    for name in ("reference/formats.md", "reference/limits.md", "guides/extend.md")
)


def table(heading):
    """The code spans of each cell of the first table under the heading."""
    rows = re.search(r"(?:^\|.*\n)+", PAGE[PAGE.index(heading) :], re.MULTILINE)[0].splitlines()[2:]
    cells = (row.strip("| ").split(" | ") for row in rows)
    return [[re.findall("`(.+?)`", cell.replace("\\|", "|")) for cell in row] for row in cells]


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE + EXTEND, re.DOTALL)[1]


def test_every_format_is_listed():
    assert {row[0][0] for row in table("# Corpus formats")} == set(_readers.formats())


def test_every_kind_of_finding_is_listed():
    kinds = set()
    for path in [Path(_links.__file__), *Path(_readers.__file__).parent.glob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and re.search(
                r"(report(_once)?|note|Problem)$", ast.unparse(node.func)
            ):
                kinds.add(getattr(node.args[0], "value", None))
            elif isinstance(node, ast.Yield) and isinstance(node.value, ast.Tuple):
                kinds.add(getattr(node.value.elts[0], "value", None))
    assert {row[0][0] for row in table("## Findings")} == {
        kind for kind in kinds if isinstance(kind, str)
    } - {"separate"}


def test_the_identifiers():
    for spellings, (stored,) in table("## Identifiers"):
        assert {_links.parse_link(spelling, "Thing").link for spelling in spellings} == {stored}


def test_the_limits():
    stated = set(re.findall(r"\d[\d,]*\d", LIMITS[: LIMITS.index("No XML reader")]))
    assert stated <= {f"{value:,}" for name, value in vars(_limits).items() if name.isupper()}
    assert len(stated) >= 8


def test_the_options():
    assert ReaderOptions(**yaml.safe_load(block("yaml"))["corpora"]["captions"]["reader"]).nil == ["TBD"]


def test_the_reader():
    exec(block("python"), module := {})
    file = source(save(Path("input"), "#terms\ngout\tDisease\tD006073\n"))
    (document,) = _readers.read(module["FORMAT"], file, ReadContext(file))
    assert (document.text, document.annotations[0].link) == ("gout", "D006073")
