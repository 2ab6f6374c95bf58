"""The worked examples of the docs, and what holds for every decision tool."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from corpusdx._base.locations import EXAMPLES, ROOT
from corpusdx._warehouse.opening import writing
from support import cli, quick_build

PAGE = (ROOT / "docs" / "decisions.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"(?ms)^## ([a-z ]+)$.*?^```console\n(.*?)^```", PAGE))
COMMANDS = [
    "score clinic/test decisions/tagger.pubtator",
    "resplit clinic",
    "compare fit --target bench",
    "compare add bench/train clinic",
    "compare releases clinic bench",
    "suggest clinic",
]


@pytest.fixture
def sample(sample_warehouse):
    shutil.copytree(EXAMPLES / "sample" / "decisions", "decisions")
    return Path(shutil.copy(sample_warehouse, "warehouse.duckdb"))


@pytest.mark.parametrize(
    "tool", ["score", "resplit", "compare fit", "compare add", "compare releases", "suggest"]
)
def test_the_worked_example_prints_what_the_page_shows(sample, tool):
    for command in re.findall(r"(?m)^\$ corpusdx (.*)", BLOCKS[tool]):
        if command == "build":
            quick_build(sample)
        else:
            outcome = cli(*shlex.split(command))
    assert command.startswith(tool)
    shown = re.sub(r"(?m)^\$ .*\n", "", BLOCKS[tool])
    pattern = "(?:.*\n)*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown)))
    assert re.fullmatch(pattern, outcome.err + outcome.out), outcome.err + outcome.out


@pytest.mark.parametrize("command", COMMANDS)
def test_a_tool_names_the_convention_changes_nothing_and_refuses_stale_marts(sample, command):
    before = sample.read_bytes()
    answer = cli(*command.split(), "--format", "json").json
    assert (answer["convention"], answer["scope"]) == ("paper", "all")
    assert sample.read_bytes() == before
    with writing(sample):
        pass
    assert "corpusdx build" in cli(*command.split(), status=2).err
