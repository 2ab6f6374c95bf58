"""Reading files as the loader does, down to plain values."""

from pathlib import Path
from typing import NamedTuple

import pytest

from corpusdx_ingest import InputError, ReadContext, Source
from corpusdx_ingest._formats import _registry as _readers
from corpusdx_ingest._ids.links import parse_link
from ingest.formats.writers import save


class Read(NamedTuple):
    documents: list
    findings: list

    @property
    def annotations(self):
        return [annotation for document in self.documents for annotation in document.annotations]

    @property
    def mentions(self):
        return [annotation.text for annotation in self.annotations]

    @property
    def spans(self):
        return [span for annotation in self.annotations for span in annotation.fragments]

    @property
    def links(self):
        return [link_of(annotation) for annotation in self.annotations]

    @property
    def problems(self):
        return [(finding.kind, finding.line) for finding in self.findings if finding.severity != "info"]

    @property
    def notes(self):
        return " ".join(finding.message for finding in self.findings if finding.severity == "info")


def link_of(annotation):
    link = parse_link(annotation.link, annotation.label)
    return link and link.link


def source(path):
    return Source(Path(path), Path(path).as_posix())


def read(*paths, format=None, **options):
    """Each file must be a corpus file; in a folder, those that are plainly none are skipped."""
    result = Read([], [])
    for path in map(Path, paths):
        for file in map(source, sorted(path.iterdir()) if path.is_dir() else [path]):
            found = _readers.formats()[format] if format else _readers.detect(file)
            if found:
                context = ReadContext(file, options)
                result.documents.extend(_readers.read(found, file, context))
                result.findings.extend(context._findings)
            elif not path.is_dir() or _readers.looks_broken(file):
                raise _readers.why_unreadable(file)
    return result


def read_text(content, name="input", **options):
    return read(save(Path(name), content), **options)


def refusal(content, name="input", **options):
    with pytest.raises(InputError) as caught:
        read_text(content, name, **options)
    assert caught.value.file == name
    return caught.value
