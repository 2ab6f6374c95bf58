import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from corpusdx._base.locations import EXAMPLES
from support import cli, pubtator
from support.cache import FOLDER, INGEST, MODELS, cached
from support.server import serving

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    # Shrinking a failure that builds a warehouse takes minutes.
    phases=[Phase.explicit, Phase.generate] if os.environ.get("CI") else list(Phase),
)
settings.load_profile("seeded")

DATA = os.environ.get("CORPUSDX_TEST_DATA") and Path(os.environ["CORPUSDX_TEST_DATA"]).absolute()

RECIPES = ("anatem", "bc5cdr", "celllink", "craft", "jnlpba", "ncbi-disease", "nlm-chem")
OWN_FILES = ("biored", "nlm-gene", "tmvar3")
TERMINOLOGIES = {
    "mesh": ("mesh/desc2024.xml.gz", "mesh/supp2024.xml.gz"),
    "cl": ("cl/cl-simple-2026-03-26.obo.gz",),
    "chebi": ("chebi/chebi-2026-05-01-rebuilt.obo.gz",),
    "mondo": ("mondo/mondo-2026-05-05-rebuilt.obo.gz",),
}
METADATA = ("craft-jats-front.tar.gz", "pubmed/pubmed20n0014.xml.gz", "eutils/efetch-nlmcatalog.xml")


def pytest_collection_modifyitems(items):
    for item in items:
        if "data" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
    # Begun first, the longest fixtures keep no worker waiting at the end.
    items.sort(key=lambda item: item.path.name not in ("test_engines.py", "test_published.py"))


def pytest_configure():
    os.environ["CORPUSDX_CACHE"] = str(FOLDER)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, tmp_path_factory, monkeypatch):
    """No test sees the developer's warehouse, project file or downloads."""
    monkeypatch.chdir(tmp_path)
    for name in ("CORPUSDX_WAREHOUSE", "NCBI_API_KEY", "NCBI_EMAIL"):
        monkeypatch.delenv(name, raising=False)
    for name in ("CORPUSDX_EUTILS_URL", "CORPUSDX_IDCONV_URL"):
        monkeypatch.setenv(name, "no-network-in-tests")
    cache = tmp_path_factory.mktemp("cache")
    for part in ("dbt", "charts"):
        (FOLDER / part).mkdir(parents=True, exist_ok=True)
        (cache / part).symlink_to(FOLDER / part)
    monkeypatch.setenv("CORPUSDX_CACHE", str(cache))


@pytest.fixture
def server(monkeypatch):
    """A loopback server. `answers[path]` lists its answers in turn, and the last one repeats.

    An answer is a body, a status, "cut", "silence", or a function that is given the request's handler.
    """
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora, terminologies, metadata and published figures."""
    if not DATA:
        pytest.skip("needs the real data: set CORPUSDX_TEST_DATA to its folder")
    assert (DATA / "corpora").is_dir(), f"CORPUSDX_TEST_DATA names {DATA}, which has no corpora"
    return DATA


@pytest.fixture(scope="session")
def real_raw(data):
    """All real corpora, terminologies and metadata, ingested but not built. Copy it before changing it."""

    def ingest(path):
        for name in RECIPES:
            cli("ingest", "corpus", name, "--from", data / "corpora" / name, "--warehouse", path)
        for name in OWN_FILES:
            cli("ingest", "corpus", name, data / "corpora" / name, "--warehouse", path)
        for name, files in TERMINOLOGIES.items():
            cli(
                "ingest",
                "terminology",
                name,
                *(data / "terminologies" / f for f in files),
                "--warehouse",
                path,
            )
        cli("ingest", "metadata", *(data / "metadata" / file for file in METADATA), "--warehouse", path)

    return cached("real-raw.duckdb", INGEST, ingest)


@pytest.fixture(scope="session")
def real_warehouse(real_raw):
    """The same, built by dbt with its data tests. Copy it before changing it."""

    def build(path):
        shutil.copy(real_raw, path)
        cli("build", "--warehouse", path)

    return cached("real.duckdb", INGEST + MODELS, build)


@pytest.fixture(scope="session")
def sample_warehouse():
    """The invented sample, built by dbt with its data tests. Copy it before changing it."""

    def build(path):
        for command in ("ingest", "build"):
            cli(command, "--project", EXAMPLES / "sample", "--warehouse", path)

    return cached("sample.duckdb", (*INGEST, *MODELS, "examples/sample"), build)


@pytest.fixture
def built(sample_warehouse):
    """The sample, as this folder's default warehouse."""
    return Path(shutil.copy(sample_warehouse, "warehouse.duckdb"))


@pytest.fixture
def tiny():
    """A corpus of two splits in the folder `tiny`, loaded but not built."""
    Path("tiny").mkdir()
    train = {1: "[Gout|Disease|D006073] in cooks.\n[Zinc|Chemical|D015032] eased the [gout|Disease|D006073]."}
    test = {2: "[Gout|Disease|D006073] and [hay itch|Disease|-1].\nBoth passed."}
    Path("tiny/train.txt").write_text(pubtator(train))
    Path("tiny/test.txt").write_text(pubtator(test))
    cli("ingest", "corpus", "tiny", "tiny")
    return Path("warehouse.duckdb")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Workers send their reports as UTF-8, which cannot hold a logged file name that is not."""
    report = yield
    report.sections = [(name, text.encode(errors="replace").decode()) for name, text in report.sections]
    return report
