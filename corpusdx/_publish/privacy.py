"""Keeps the user's folder names, and on request all corpus text, out of the report."""

import re
from collections import defaultdict
from collections.abc import Iterable

from corpusdx._warehouse import Connection

# The columns of text that never quote a corpus. Any other is withheld, so a new column is safe by default.
# Links and unresolved identifiers are not among them: some corpora link to names, as in `protein:GFP`.
NOT_CORPUS_TEXT = frozenset(
    """
    bundle left_bundle right_bundle corpus split scope left_split right_split other_corpus
    title document_type licence citation caveat format labels join_kinds match_types
    label measure level stratum facet facet_value identifier_resources status kind problem severity reason
    description not_checked remedy document_id left_document_id right_document_id
    journal largest_journal topic heading descriptor members terminology release prefix anchor_source
    category branch branch_id concept name change old_terminology new_terminology old_name new_name
    old_release new_release input_kind input_name file sha256
    match_kind test_corpus test_bundle test_document_id pmid sources
    system run_key like_run board scored_by ranking slice slice_kind outcome gold_label predicted_label
    document_set pile
    """.split()  # noqa: SIM905
)
# In a user's own table, a column such as `name` may hold anything.
NOT_CORPUS_TEXT_ANYWHERE = frozenset(
    {"bundle", "left_bundle", "right_bundle", "corpus", "split", "scope", "label", "convention"}
)

_FILES = """
    select input_kind, input_name, file from raw.input_files
    union
    select input_kind, input_name, file from raw.findings where file is not null
"""


def _parts(file: str) -> list[str]:
    return file.replace("\\", "/").split("/")


def _short_names(files: Iterable[str]) -> dict[str, str]:
    """Each file's name, with as few of its folders as keep the files apart."""
    parts = {file: _parts(file) for file in files}
    depth, distinct = 1, len({tuple(names) for names in parts.values()})
    while len({tuple(names[-depth:]) for names in parts.values()}) < distinct:
        depth += 1
    return {file: "/".join(names[-depth:]).lstrip("/") for file, names in parts.items()}


class Paths:
    """Takes the user's folders out of the names of files, and out of messages that name files."""

    def __init__(self, con: Connection) -> None:
        inputs = defaultdict(list)
        for kind, name, file in con.execute(f"{_FILES} order by all").fetchall():
            inputs[kind, name].append(file)
        self._files = {
            file: short for files in inputs.values() for file, short in _short_names(files).items()
        }
        kept = {_folder(file): _folder(short) for file, short in self._files.items()}
        above = {folder[: end.end()]: "" for folder in kept for end in re.finditer(r"[/\\]", folder)}
        self._folders = {folder: short for folder, short in (above | kept).items() if folder.strip("/\\")}

    def file(self, file: str) -> str:
        return self._files.get(file) or _parts(file)[-1]

    def message(self, message: str) -> str:
        pieces, at = [], 0
        for start in re.finditer(r"(?<![\w./\\-])\S", message):
            if start.start() < at:
                continue
            rest = message[start.start() :]
            folders = (rest[: end.end()] for end in re.finditer(r"[/\\]", rest))
            if known := [folder for folder in folders if folder in self._folders]:
                pieces += [message[at : start.start()], self._folders[known[-1]]]
                at = start.start() + len(known[-1])
        return "".join([*pieces, message[at:]])


def _folder(file: str) -> str:
    return file[: len(file) - len(_parts(file)[-1])]
