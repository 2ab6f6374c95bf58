"""The manual's examples of leakage and of the check work as they are shown."""

import re
import shlex
from pathlib import Path

import yaml

from corpusdx._base.locations import ROOT
from corpusdx._models import marts
from corpusdx._project.loading import Project
from models.leakage.texts import words
from support import cli

CHECK = "guides/check-a-release.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


def test_the_project_files_are_valid():
    examples = [
        yaml.safe_load(text) for page in ("reference/leakage.md", CHECK) for text in blocks(page, "yaml")
    ]
    sections = [Project.model_validate(keys).model_fields_set for keys in examples if "jobs" not in keys]
    assert set().union(*sections) == {"leakage", "bundles", "comparisons", "check"}


def test_the_commands_find_a_leak(build):
    shared = {"90000001": f"[gout|Disease|D000001] {words(1)}"}
    build({"mine": {"train": shared, "test": shared}, "other": {"train": shared}}, *marts())
    Path("pmids.txt").write_text("90000001\n")
    for page in ("guides/fix-a-split.md", "guides/add-training-data.md", CHECK):
        for line in "".join(blocks(page, "sh")).splitlines():
            if "clinic" in line:  # Those on the sample run with the manual's other commands.
                continue
            status = 1 if line.startswith("corpusdx check") else 0
            assert "mine" in cli(*shlex.split(line.partition(">")[0], comments=True)[1:], status=status).out


def test_the_steps_for_ci_fail_on_a_leak():
    Path("mine").mkdir()
    for split in ("train", "test"):
        Path("mine", f"{split}.pubtator").write_text(f"{split}|t|{words(1)}\n{split}|a|The same.\n")
    Path("corpusdx.yml").write_text("corpora: {mine: {paths: mine}}")
    steps = yaml.safe_load(blocks(CHECK, "yaml")[-1])["jobs"]["check"]["steps"]
    ingest, build, check = (
        step["run"].split()[1:] for step in steps if step.get("run", "").startswith("corpusdx")
    )
    cli(*ingest)
    assert build == ["build"]
    cli(*build, "--no-tests")
    assert "same_text" in cli(*check, status=1).out
