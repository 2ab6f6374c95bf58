"""The commands and project files that the manual shows work as shown.

The guides' worked examples with output, in `console` blocks, are run by the tests of their own commands.
"""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import corpusdx
from corpusdx._base.locations import EXAMPLES, ROOT
from corpusdx._cli._running import commands
from corpusdx._project.loading import load_project
from support import cli
from support.loading import write
from support.manual import assert_prints

PAGES = {page.stem: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
SAMPLE = EXAMPLES / "sample"
# The files that the pages speak of, each played by a part of the sample.
STAND_INS = {
    "path/to/corpus": "bench",
    "path/to/pile": "clinic",
    "data": "bench",
    "a.xml": "bench/train.xml",
    "b/one.xml": "bench/test.xml",
    "all.xml": "bench/train.xml",
    "cv/fold1.xml": "bench/train.xml",
    "cv/fold2.xml": "bench/test.xml",
    "doid.obo.gz": "toy.obo",
    "pubmed/journals.xml": "metadata/journals.xml",
    "articles.csv": "metadata/articles.csv",
}
ID_LISTS = {"train.txt": "99000101\n", "test.txt": "99000102\n", "pmids.txt": "99000101\n"}
LAYERS = {
    "posts/text/a.txt": "Cramps.",
    "posts/original/a.ann": "T1\tADR 0 6\tCramps\n",
    "posts/meddra/a.ann": "TT1\t10011294 0 6\tCramps\n",
}
# These need the network, a published corpus, a plugin, a checkout or Spark. Their options are still checked.
NOT_RUN = re.compile(
    r"bc5cdr|--fetch|terminology mesh|examples/paper|reader-plugin|own-metric|multiword|--parquet|s3:|spark"
)
# Their own tests run these pages' commands.
RUN_ELSEWHERE = ("tutorial", "commands")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGES[page].read_text(encoding="utf-8"))


def shown(page):
    """The arguments of each corpusdx command in the page's `sh` blocks."""
    for block in blocks(page, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            for part in line.split(" && "):
                if found := re.match(r"(?:[A-Z_]+=\S+ )*corpusdx (.*)", part):
                    words = shlex.split(found[1], comments=True)
                    yield words[: words.index(">")] if ">" in words else words


def lay_out_files():
    for name, original in STAND_INS.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if (SAMPLE / original).is_dir() else shutil.copy)(SAMPLE / original, name)
    for name, ids in ID_LISTS.items():
        Path(name).write_text(ids)
    write(LAYERS)


@pytest.mark.parametrize("page", [page for page in PAGES if list(shown(page))])
def test_shown_commands_have_real_options(page):
    for arguments in shown(page):
        command = commands()
        while isinstance(command, click.Group) and arguments and arguments[0] in command.commands:
            command, arguments = command.commands[arguments[0]], arguments[1:]
        assert command is not commands(), arguments
        command.make_context(command.name, arguments)


@pytest.mark.slow
def test_shown_commands_run():
    lay_out_files()
    cli("ingest", "--project", SAMPLE)
    for arguments in shown("README"):
        cli(*arguments)
    shutil.copy("warehouse.duckdb", "built.duckdb")
    for page in sorted(PAGES.keys() - {"README", *RUN_ELSEWHERE}):
        shutil.copy("built.duckdb", "warehouse.duckdb")
        for arguments in shown(page):
            # The README's `run` has built; building again for each page would show nothing new.
            if not NOT_RUN.search(shlex.join(arguments)) and arguments != ["build"]:
                cli(*arguments, status=None if "--trained-on-text" in arguments else 0)

    # The report's page has run the sample, so this finds its marts up to date.
    example = {}
    exec(blocks("python", "python")[0], example)
    assert example["rows"] == corpusdx.query(
        "select level, jaccard, seen_rate from overlap where right_bundle = 'bench/test' and scope = 'cell'",
        warehouse="sample.duckdb",
    )
    assert example["rows"]


@pytest.mark.slow
def test_the_tutorial_works_from_top_to_bottom(monkeypatch):
    found = re.findall(r"(?ms)^```(sh|console)\n(.*?)^```", PAGES["tutorial"].read_text(encoding="utf-8"))
    for language, block in found:
        for line in block.splitlines()[: 1 if language == "console" else None]:
            program, *arguments = shlex.split(line.removeprefix("$ "))
            if program == "cd":
                monkeypatch.chdir(*arguments)
            else:
                outcome = cli(*arguments, status=1 if "FAIL" in block else 0)
        if language == "console":
            assert_prints(block, outcome)
    assert "other_corpora" in outcome.out


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "yaml") and page != "large-corpora"])
def test_shown_project_files_are_valid(page):
    for block in blocks(page, "yaml"):
        if "runs-on:" not in block:
            Path("corpusdx.yml").write_text(block, encoding="utf-8")
            assert load_project(None).model_fields_set
