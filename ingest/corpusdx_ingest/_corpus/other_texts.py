"""Texts of standoff files that are not in `NAME.txt`: under another ending, or in the rows of a table."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from corpusdx_ingest import _formats
from corpusdx_ingest._base import Finding, InputError, counted
from corpusdx_ingest._corpus.plan import STANDOFF_ENDINGS, Plan, stem
from corpusdx_ingest._files import Source, encoding_findings

_NO_TEXT_ENDINGS = (".conf", ".htm", ".html", ".json", ".log", ".pdf", ".xml", *STANDOFF_ENDINGS)
_SHORTEST_MEAN_TEXT = 10
_SHOWN = 5


@dataclass(frozen=True)
class _Row(Source):
    """One text of a table."""

    content: str

    def text(self) -> str:
        return self.content


def _may_be_text(source: Source) -> bool:
    source = replace(source)
    is_other = source.name.lower().removesuffix(".gz").endswith(_NO_TEXT_ENDINGS)
    return not is_other and "\0" not in source.head()


def _texts_in(source: Source, wanted: Collection[str]) -> dict[str, str]:
    """The file's texts by id, if it is a table of texts with a row for one of `wanted`."""
    with suppress(InputError):
        table = _formats.in_table(source, {})
        rows = [(name, document().text) for name, document in table.entries()] if table else []
        texts = dict(rows)
        found = [text for name, text in rows if name in wanted]
        is_unique = len(texts) == len(set(rows))
        if found and is_unique and sum(map(len, found)) >= _SHORTEST_MEAN_TEXT * len(found):
            return texts
    return {}


def _add_other_endings(plan: Plan, sources: Sequence[Source], wanted: set[str]) -> set[str]:
    paths = ((source, PurePosixPath(source.name.removesuffix(".gz"))) for source in sources)
    texts = [(source, path) for source, path in paths if path.stem in wanted and _may_be_text(source)]
    texts = [(source, path) for source, path in texts if not _formats.detect(replace(source))]
    for source, path in texts:
        plan.texts.add(f"{path.stem}.txt", source)
    if endings := sorted({path.suffix for _, path in texts} - {"", ".TXT"}):
        message = f"Texts with no .txt file are taken from the files that end in {' or '.join(endings)}."
        plan.findings.append(Finding("texts_from", "info", message))
    return {path.stem for _, path in texts}


def _add_table(plan: Plan, source: Source, wanted: set[str], annotated: Collection[str]) -> None:
    if not (texts := _texts_in(source, wanted)):
        return
    for name in wanted & texts.keys():
        plan.texts.add(f"{name}.txt", _Row(source.path, source.name, texts[name]))
    message = "Texts with no .txt file are taken from its rows. Offsets count from the start of the text."
    plan.findings += [Finding("texts_from", "info", message, source.name), *encoding_findings(source)]
    if idle := [name for name in texts if name not in annotated]:
        message = (
            f"No annotation file goes with {counted(len(idle), 'row')} ({', '.join(idle[:_SHOWN])}"
            f"{', ...' if idle[_SHOWN:] else ''}). Add an empty one for each that should count."
        )
        plan.findings.append(Finding("text_without_annotation_file", "warning", message, source.name))


def find_other_texts(plan: Plan, sources: Sequence[Source]) -> None:
    """Look among `sources`, and beside the standoff files, for the texts that have no `.txt` file."""
    standoff = [f.source for f in plan.files if f.source.name.removesuffix(".gz").endswith(STANDOFF_ENDINGS)]
    names = [stem(source.path.name) for source in standoff]
    lacking = [
        (name, source)
        for name, source in zip(names, standoff, strict=True)
        if f"{name}.txt" not in plan.texts and not source.sibling(f"{name}.txt")
    ]
    if not (wanted := {name for name, _ in lacking}):
        return
    known = {source.name: source for source in sources}
    beside = (
        source.sibling(path.name)
        for source in {source.path.parent: source for _, source in lacking}.values()
        for path in sorted(source.path.parent.iterdir())
        if path.stem in wanted
    )
    known |= {source.name: source for source in beside if source}
    if wanted := wanted - _add_other_endings(plan, list(known.values()), wanted):
        for source in filter(_may_be_text, sources):
            _add_table(plan, replace(source), wanted, set(names))
