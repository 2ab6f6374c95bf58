"""The paths and options with which a corpus is to be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from corpusdx_ingest._corpus.options import Column, IdType, SplitBy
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
        paths = with_companions(path for _, path in self.paths)
        return fingerprint([*paths, *self.texts, *self.side_files()], self, *settings)
