"""Loading files as `ingest corpus` does, up to the shards, as plain values."""

import json
from pathlib import Path
from typing import NamedTuple

import pyarrow.parquet as pq
import pytest

from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._corpus import Request, plan_own_files, stage
from ingest.formats.writers import save


class Loaded(NamedTuple):
    formats: list
    documents: list
    annotations: list
    findings: list

    def column(self, name):
        return [document[name] for document in self.documents]

    @property
    def mentions(self):
        """Each mention with its label, and its link if it has one."""
        return [(a["mention"], a["label"], *filter(None, [a["link"]])) for a in self.annotations]

    @property
    def problems(self):
        return sorted({finding["kind"] for finding in self.findings if finding["severity"] != "info"})

    @property
    def said(self):
        return " ".join(finding["message"] for finding in self.findings)


def load(*paths, format=None, texts=(), **reader):
    given = [(str(path).rpartition("=")[0] or None, Path(str(path).rpartition("=")[2])) for path in paths]
    request = Request("c", tuple(given), format, reader, tuple(map(Path, texts)))
    with plan_own_files(request) as plan, stage(plan) as staged:
        documents, annotations, findings = (
            [
                row
                for path in sorted((staged.folder / name).glob("*"))
                for row in pq.read_table(path).to_pylist()
            ]
            for name in ("documents", "annotations", "findings")
        )
    return Loaded(staged.formats, documents, annotations, findings)


def folder(files, name="corpus"):
    for path, content in files.items():
        save(Path(name, path), content)
    return Path(name)


def load_files(files, **options):
    return load(folder(files), **options)


def refused(files, **options):
    with pytest.raises(CorpusdxError) as caught:
        load_files(files, **options)
    return str(caught.value)


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
