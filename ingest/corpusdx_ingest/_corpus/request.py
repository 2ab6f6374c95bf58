"""The paths and options with which a corpus is to be read."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from corpusdx_ingest._corpus.options import Column, IdType, SplitBy
from corpusdx_ingest._corpus.split_names import splits_in
from corpusdx_ingest._files import Source, fingerprint, with_companions


@dataclass(frozen=True)
class Request:
    corpus: str
    paths: tuple[tuple[str | None, Path], ...]
    """Each with its split, where the user has named one."""
    format: str | None = None
    reader: Mapping[str, Any] = field(default_factory=dict)
    """The reader options that differ from the defaults."""
    texts: tuple[Path, ...] = ()
    label_by_folder: Mapping[str, str] = field(default_factory=dict)
    id_type: IdType | None = None
    id_map: Path | None = None
    id_map_columns: tuple[Column, ...] = ()
    split_ids: tuple[tuple[str, Path], ...] = ()
    split_by: SplitBy = "document_id"
    splits: Path | None = None
    encoding: str | None = None

    def source(self, path: Path) -> Source:
        return Source(path, path.as_posix(), given_encoding=self.encoding)

    def side_files(self) -> list[Path]:
        return [*(path for _, path in self.split_ids), *filter(None, (self.id_map, self.splits))]

    def fingerprint(self, *settings: object) -> str:
        """A hash of all that decides the rows. It stays the same when the files are moved together."""
        paths = with_companions(path for _, path in self.paths)
        # Of the folders above the files, only the names that tell a split or a label matter.
        splits = [sorted(splits_in(path.resolve().name)) for path in paths]
        labels = {name for path in paths for name in path.resolve().parts if name in self.label_by_folder}
        options = json.dumps([asdict(self), splits, sorted(labels)], default=_without_place)
        return fingerprint([*paths, *self.texts, *self.side_files()], options, *settings)


def _without_place(value: object) -> str:
    return "" if isinstance(value, Path) else repr(value)
