"""The example plugin, found through its entry point as if it were installed."""

import tomllib
from pathlib import Path

import pytest

from corpusdx._base.locations import EXAMPLES
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._formats import _registry as _readers
from ingest.formats.reading import read_text, refusal, source
from ingest.formats.writers import save
from support import cli

PLUGIN = EXAMPLES / "reader-plugin"
DECLARED = tomllib.loads((PLUGIN / "pyproject.toml").read_text())["project"]["entry-points"][
    "corpusdx.readers"
]


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(target=DECLARED["inline"]):
        record = tmp_path / "site" / "corpusdx_inline-1.0.dist-info"
        save(record / "METADATA", "Metadata-Version: 2.1\nName: corpusdx-inline\nVersion: 1.0\n")
        save(record / "entry_points.txt", f"[corpusdx.readers]\ninline = {target}\n")
        monkeypatch.syspath_prepend(record.parent)
        monkeypatch.syspath_prepend(PLUGIN)
        _readers.formats.cache_clear()

    yield install
    _readers.formats.cache_clear()


def test_its_files_load(install):
    install()
    cli("ingest", "corpus", "notes", PLUGIN / "notes.inline")
    query = "select mention, span_start, link, is_aligned from raw.annotations order by line, span_start"
    assert [tuple(row.values()) for row in cli("query", query, "--format", "json").json] == [
        ("aspirin", 21, "MESH:D001241", True),
        ("gout", 33, "MESH:D006073", True),
        ("kiln cough", 4, None, True),
    ]


def test_its_findings_and_refusals(install):
    install()
    assert read_text("#inline\n1\tA [rash]()\n").problems == [("broken_mark", 2)]
    assert refusal("#inline\nno tab\n").line == 2


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("corpusdx_inline:MISSING", "cannot be loaded"),
        ("corpusdx_inline:read", "is not a"),
        ("clash:FORMAT", "takes"),
    ],
)
def test_a_broken_plugin_is_named(install, target, said):
    save(Path("site/clash.py"), "from corpusdx_ingest import Format\nFORMAT = Format('brat', bool, iter)\n")
    install(target)
    with pytest.raises(CorpusdxError, match=f"'inline'.*{said}"):
        _readers.formats()


def test_a_damaged_file_with_its_suffix_is_refused_not_skipped(install):
    module = (
        "import corpusdx_inline as m, dataclasses as d\nFORMAT = d.replace(m.FORMAT, suffixes=('.inl',))\n"
    )
    save(Path("site/suffixed.py"), module)
    damaged = source(save(Path("notes.inl"), "#inl"))
    assert not _readers.looks_broken(damaged)
    install("suffixed:FORMAT")
    assert _readers.looks_broken(damaged)


@pytest.mark.parametrize("name", ["text", "span-table"])
def test_a_plugin_replaces_a_general_format_of_its_name(install, name):
    module = name.replace("-", "_") + "_plugin"
    save(
        Path(f"site/{module}.py"),
        f"from corpusdx_ingest import Format\nFORMAT = Format({name!r}, bool, iter)\n",
    )
    install(f"{module}:FORMAT")
    assert _readers.detect(source(save(Path("input"), "anything"))).read is iter
