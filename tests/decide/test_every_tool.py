"""The worked examples of the docs, and what holds for every decision tool."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from corpusdx._base.locations import EXAMPLES, ROOT
from corpusdx._warehouse import set_setting, writing
from support import cli, quick_build
from support.manual import assert_prints

GUIDES = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/guides/*.md"))
BLOCKS = re.findall(r"(?ms)^```console\n(.*?)^```", GUIDES)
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
    "tool", ["score", "resplit", "compare fit", "compare add", "compare releases", "suggest", "write"]
)
def test_the_worked_example_prints_what_the_page_shows(sample, tool):
    (block,) = (block for block in BLOCKS if f"$ corpusdx {tool} " in block)
    for command in re.findall(r"(?m)^\$ corpusdx (.*)", block):
        if command == "build":
            quick_build(sample)
        else:
            outcome = cli(*shlex.split(command))
    assert command.startswith(tool)
    assert_prints(block, outcome)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_tool_names_the_convention_changes_nothing_and_refuses_stale_marts(sample, command):
    before = sample.read_bytes()
    answer = cli(*command.split(), "--format", "json").json
    assert (answer["convention"], answer["scope"]) == ("paper", "all")
    assert sample.read_bytes() == before
    with writing(sample) as con:
        set_setting(con, "convention", "strict")
    assert "corpusdx build" in cli(*command.split(), status=2).err
