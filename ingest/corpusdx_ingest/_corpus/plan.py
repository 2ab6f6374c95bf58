"""A plan: which files to read, in which format and into which split."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from corpusdx_ingest._base import Finding, InputError
from corpusdx_ingest._corpus.articles import ArticleRules, read_id_map
from corpusdx_ingest._corpus.exclusions import Exclusions, read_exclusions
from corpusdx_ingest._corpus.listed_splits import Assignment, read_lists, read_splits_table
from corpusdx_ingest._corpus.request import Request
from corpusdx_ingest._corpus.texts import TextIndex
from corpusdx_ingest._files import Found, Source
from corpusdx_ingest._formats import formats

STANDOFF_ENDINGS = (".ann", ".a1", ".a2", ".txt.knowtator.xml")
_STANDOFF_ENDING = re.compile(r"(?:\.txt)?(?:\.knowtator)?(?:\.xml|\.ann|\.a1|\.a2)?(?:\.gz)?$", re.I)
_MOST_ERRORS_SHOWN = 50


def is_standoff(format_name: str) -> bool:
    # A plugin for a dialect of a standoff format may say so by its name alone.
    return formats()[format_name].is_standoff or format_name.startswith(("brat", "bionlp", "knowtator"))


def stem(file_name: str) -> str:
    """The file name without the ending of a text or standoff file: `a` for `a.txt` and `a.ann`."""
    return _STANDOFF_ENDING.sub("", file_name, count=1)


def refuse(errors: Sequence[InputError]) -> None:
    """Raise all the errors, if there are any, as one."""
    if not errors:
        return
    first, *others = {str(error): error for error in errors}.values()
    lines = [first.cause, *map(str, others[:_MOST_ERRORS_SHOWN])]
    if len(others) > _MOST_ERRORS_SHOWN:
        lines.append(f"... and {len(others) - _MOST_ERRORS_SHOWN:,} more files.")
    raise InputError(first.file, first.line, "\n".join(lines))


@dataclass(frozen=True, slots=True)
class CorpusFile:
    source: Source
    format: str
    split: str
    order: int
    size: int
    is_named: bool
    label: str | None
    """The label that its folder gives to all its annotations."""
    is_first_part: bool = True
    fold: str | None = None
    """The cross-validation fold that it belongs to, or may belong to."""


@dataclass
class Plan:
    corpus: str
    reader: dict[str, object]
    label_by_folder: Mapping[str, str]
    articles: ArticleRules
    texts: TextIndex
    files: list[CorpusFile] = field(default_factory=list)
    others: list[Found] = field(default_factory=list)
    """Files in no corpus format. Those that no reader opens as a text are reported as skipped."""
    passed_over: dict[str, str] = field(default_factory=dict)
    """The names of files that are left out on purpose, each with the reason."""
    side_files: list[tuple[Source, str]] = field(default_factory=list)
    """Id maps, lists of ids and tables of splits, each with its kind."""
    published_splits: Assignment | None = None
    own_splits: Assignment | None = None
    exclusions: Exclusions | None = None
    has_folds: bool = False
    """Whether the folds of the files are sure, by their names or by their documents."""
    kept_files: dict[str, list[str]] = field(default_factory=dict)
    """With folds: the names of the files that each split's documents are from."""
    may_find_lists: bool = False
    """Whether nothing has given splits, so that lists of ids among the other files may."""
    findings: list[Finding] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)

    @property
    def moves_documents(self) -> bool:
        """Whether documents may end in other splits than their files have."""
        return bool(self.published_splits or self.own_splits or self.exclusions or self.has_folds)

    def add(self, found: Found, format_name: str, split: str, fold: str | None = None) -> None:
        source = found.source
        labels = self.label_by_folder
        label = (
            next((labels[name] for name in found.location[-2::-1] if name in labels), None)
            if labels
            else None
        )
        if labels and not label:
            cause = f"lies in none of the folders that give a label ({', '.join(labels)})."
            self.errors.append(InputError(source.name, None, cause))
        size = source.path.stat().st_size
        self.files.append(
            CorpusFile(source, format_name, split, len(self.files), size, found.is_named, label, fold=fold)
        )


def start_plan(request: Request, texts: TextIndex, id_map: Source | None = None) -> Plan:
    """A plan with the request's side files read, and no corpus files yet."""
    id_map = request.source(request.id_map) if request.id_map else id_map
    articles = ArticleRules(request.id_type, read_id_map(id_map, request.id_map_columns) if id_map else {})
    plan = Plan(request.corpus, dict(request.reader), request.label_by_folder, articles, texts)
    if id_map:
        plan.side_files.append((id_map, "id map"))
    if request.split_ids:
        lists = [(split, request.source(path)) for split, path in request.split_ids]
        plan.own_splits = read_lists(lists, request.split_by)
        plan.side_files.extend((source, "id list") for _, source in lists)
    if request.splits:
        table = request.source(request.splits)
        if not (exclusions := read_exclusions(table)):
            plan.own_splits = read_splits_table(table, request.split_by)
        plan.exclusions = exclusions
        plan.side_files.append((table, "exclusion list" if exclusions else "splits table"))
    return plan
