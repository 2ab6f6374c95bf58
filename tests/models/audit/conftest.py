from pathlib import Path

import duckdb
import pytest

from support import cli, pubtator, quick_build
from support.cache import INGEST, cached


@pytest.fixture(scope="session")
def mesh_warehouse(data):
    """MeSH and nothing else. Copy it before changing it."""

    def load(path):
        files = (data / "terminologies" / "mesh" / f"{part}2024.xml.gz" for part in ("desc", "supp"))
        cli("ingest", "terminology", "mesh", *files, "--warehouse", path)

    return cached("mesh.duckdb", INGEST, load)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """From {corpus: {split: documents, PubTator text or a file}} to a function that asks SQL of the marts."""

    def build(corpora, *marts, settings=(), terminologies=()):
        folder = tmp_path_factory.mktemp("audit")
        warehouse = folder / "warehouse.duckdb"
        for corpus, splits in corpora.items():
            paths = []
            for split, content in splits.items():
                path = content if isinstance(content, Path) else folder / f"{corpus}-{split}.pubtator"
                if path is not content:
                    path.write_text(content if isinstance(content, str) else pubtator(content), "utf-8")
                paths.append(f"{split}={path}")
            cli("ingest", "corpus", corpus, *paths, "--warehouse", warehouse)
        for name, path in dict(terminologies).items():
            cli("ingest", "terminology", name, path, "--warehouse", warehouse)
        with duckdb.connect(warehouse) as con:
            for setting in dict(settings).items():
                con.execute("delete from raw.settings where setting = ?", setting[:1])
                con.execute("insert into raw.settings values (?, ?)", setting)
        quick_build(warehouse, *marts)

        def ask(sql, *parameters):
            with duckdb.connect(warehouse, read_only=True) as con:
                return con.execute(sql, parameters).fetchall()

        ask.warehouse = warehouse
        return ask

    return build
