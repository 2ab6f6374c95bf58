"""What the benchmark times. A row runs its commands once with one version, and yields what each cost."""

import json
import shutil
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import workloads
from costs import Cost, in_turn
from results import Results
from versions import Version

Timings = Iterator[tuple[str, Cost]]

FIVE = ("anatem", "bc5cdr", "craft", "jnlpba", "ncbi-disease")
TERMINOLOGIES = {"mesh": "mesh/*2024.xml.gz", "chebi": "chebi/chebi-2026-*.obo.gz"}
LOW_MEMORY = {"CORPUSDX_MEMORY": "500MB", "CORPUSDX_WORKERS": "1"}
BUILD = ("build", "--no-tests")


class Corpus(NamedTuple):
    name: str
    folder: Path
    documents: int | None
    """None if the files are not the benchmark's own."""


class Bench:
    def __init__(
        self, results: Results, scratch: Path, scale: float, data: Path | None, large: Path | None
    ) -> None:
        self._results, self._scratch, self._scale = results, scratch, scale
        self._data, self._given = data, large
        self._counted: dict[Path, int] = {}

    def _size(self, documents: int) -> int:
        return max(3, round(documents * self._scale))

    def _invented(
        self, name: str, documents: Iterator[workloads.Document], sizes: dict[str, int], as_bioc: bool = False
    ) -> Corpus:
        folder = self._scratch / "".join(filter(str.isalnum, name))
        if not folder.exists():
            workloads.write(folder, documents, sizes, as_bioc=as_bioc)
        return Corpus(name, folder, sum(sizes.values()))

    def _real(self, pattern: str) -> list[Path]:
        return sorted(self._data.glob(pattern)) if self._data else []

    @cached_property
    def _small(self) -> Corpus:
        if files := self._real("corpora/bc5cdr/**/CDR_*Set.BioC.xml"):
            folder = self._scratch / "small"
            folder.mkdir()
            for file in files:
                shutil.copy(file, folder)
            return Corpus("BC5CDR in BioC", folder, None)
        size = self._size(1500)
        name = f"{size:,} invented abstracts in BioC"
        return self._invented(name, workloads.abstracts(), workloads.divided(size), as_bioc=True)

    @cached_property
    def _large(self) -> Corpus:
        if self._given:
            return Corpus(f"the folder {self._given.name}", self._given, None)
        size = self._size(150_000)
        return self._invented(f"{size:,} invented abstracts", workloads.abstracts(), workloads.divided(size))

    def _check(self, version: Version, folder: Path, corpus: Corpus, cache: Path | None = None) -> None:
        """A time counts only if the build holds all documents, or as many as the other version's did."""
        sql = f"select count(*) as n from documents where corpus = '{_name(corpus)}'"
        found = json.loads(version.run(folder, "query", sql, "--format", "json", cache=cache).output)[0]["n"]
        expected = corpus.documents or self._counted.setdefault(corpus.folder, found)
        if not found or found != expected:
            raise RuntimeError(f"The build of {corpus.name} holds {found:,} documents, not {expected:,}.")

    def _run(self, version: Version, folder: Path, corpus: Corpus, cache: Path | None = None) -> Cost:
        cost = version.run(folder, "run", f"{_name(corpus)}={corpus.folder}", cache=cache)
        self._check(version, folder, corpus, cache)
        return cost

    def _load(self, version: Version, folder: Path, corpus: Corpus, **settings: str) -> tuple[Cost, Cost]:
        ingest = version.run(folder, "ingest", "corpus", _name(corpus), corpus.folder, cache=None, **settings)
        build = version.run(folder, *BUILD, cache=None, **settings)
        self._check(version, folder, corpus)
        return ingest, build

    def _growth(self, version: Version, folder: Path, few: Corpus, many: Corpus) -> Timings:
        self._results.comparisons[f"{many.name} / {few.name}"] = (f"{many.name}: `run`", f"{few.name}: `run`")
        for corpus in (few, many):
            (own := folder / corpus.folder.name).mkdir()
            # A project file, because most of these splits have names that nobody could guess.
            paths = {file.stem: str(file) for file in sorted(corpus.folder.iterdir())}
            _write_project(own, {_name(corpus): {"paths": paths}})
            cost = version.run(own, "run")
            self._check(version, own, corpus)
            yield f"{corpus.name}: `run`", cost
            megabytes = (own / "report.html").stat().st_size / 1e6
            self._results.notes.append(f"{version.name}: the report of {corpus.name} has {megabytes:.1f} MB.")

    def first(self, version: Version, folder: Path) -> Timings:
        """a small corpus from files to report, as after installing: the cache folder is empty"""
        cost = self._run(version, folder, self._small, cache=version.new_folder())
        yield f"{self._small.name}: first `run` after installing", cost

    def small(self, version: Version, folder: Path) -> Timings:
        """the same with a filled cache folder; then `run` again, `report`, `query` and `--help`"""
        name = self._small.name
        yield f"{name}: `run`", self._run(version, folder, self._small)
        yield f"{name}: `run` again", self._run(version, folder, self._small)
        yield f"{name}: `report`", version.run(folder, "report")
        yield f"{name}: a small `query`", version.run(folder, "query", "from corpus_summary limit 5")
        yield "`--help`", version.run(folder, "--help")

    def large(self, version: Version, folder: Path) -> Timings:
        """ingest and build of 150,000 abstracts; then of 11 more, as a new corpus"""
        more = self._invented("11 more documents", workloads.abstracts(seed=1), {"test": 11})
        whole, added = (f"{corpus.name}: ingest and build" for corpus in (self._large, more))
        self._results.comparisons[f"{more.name} / {self._large.name}"] = (added, whole)
        for corpus, work in ((self._large, whole), (more, added)):
            ingest, build = self._load(version, folder, corpus)
            yield f"{corpus.name}: ingest", ingest
            yield f"{corpus.name}: build", build
            yield work, in_turn(ingest, build)
        yield f"{self._large.name}: `report`", version.run(folder, "report")

    def notes(self, version: Version, folder: Path) -> Timings:
        """6,000 notes filled in from one template, against 600"""
        few, many = (
            self._invented(f"{size:,} templated notes", workloads.templated_notes(), workloads.divided(size))
            for size in (self._size(600), 10 * self._size(600))
        )
        return self._growth(version, folder, few, many)

    def splits(self, version: Version, folder: Path) -> Timings:
        """a corpus of 50 splits against one of 5, with 200 abstracts in each split"""
        size = self._size(200)
        names = ["train", "test", *(f"site{number:02}" for number in range(48))]
        few, many = (
            self._invented(f"{n} splits of {size:,}", workloads.abstracts(), dict.fromkeys(names[:n], size))
            for n in (5, 50)
        )
        return self._growth(version, folder, few, many)

    def memory(self, version: Version, folder: Path) -> Timings:
        """the large ingest and build with one worker and 500 MB for DuckDB"""
        cost = in_turn(*self._load(version, folder, self._large, **LOW_MEMORY))
        yield f"{self._large.name}: ingest and build in little memory", cost

    def real(self, version: Version, folder: Path) -> Timings:
        """five real corpora from files to report, and loading MeSH 2024 and ChEBI 2026, if --data has them"""
        corpora = {name: {"from": str(path)} for name in FIVE for path in self._real(f"corpora/{name}")}
        files = {name: self._real(f"terminologies/{pattern}") for name, pattern in TERMINOLOGIES.items()}
        if absent := [name for name in (*FIVE, *files) if not (name in corpora or files.get(name))]:
            self._results.notes.append(f"Not measured, for want of real data: {', '.join(absent)}.")
        if corpora:
            _write_project(folder, corpora)
            yield f"{', '.join(corpora)}: `run`", version.run(folder, "run")
        for name, paths in files.items():
            if paths:
                yield (
                    f"loading {name}",
                    version.run(version.new_folder(), "ingest", "terminology", name, *paths),
                )


def _write_project(folder: Path, corpora: Mapping[str, object]) -> None:
    (folder / "corpusdx.yml").write_text(json.dumps({"corpora": corpora}, ensure_ascii=False), "utf-8")


def _name(corpus: Corpus) -> str:
    """The corpus's name in the warehouse."""
    return "timed" + "".join(filter(str.isalnum, corpus.name))


class Row(NamedTuple):
    measure: Callable[[Bench, Version, Path], Timings]
    repeats: int


ROWS = {
    row.measure.__name__: row
    for row in (
        Row(Bench.first, 3),
        Row(Bench.small, 5),
        Row(Bench.large, 1),
        Row(Bench.notes, 1),
        Row(Bench.splits, 1),
        Row(Bench.memory, 1),
        Row(Bench.real, 1),
    )
}
