"""The scan on this machine: batches of texts stream through DuckDB, and only the best matches are kept."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import duckdb
import pyarrow as pa

from corpusdx._models import COUNT_GRAMS, compiled_project
from corpusdx_ingest._base import cores, progress, workers
from corpusdx_ingest._pile import Broken, Match, PileFile, Scanned, Text, texts

_BATCH_CHARACTERS = 2**23
_BATCH_TEXTS = 100_000
_CHUNK_CHARACTERS = 2**20
"""DuckDB holds the words of a whole chunk at once."""
_TASKS = 200
_UNDECODABLE = "The record has bytes that are not valid text. The rest of it was scanned."


@dataclass
class _Scan:
    sought: Sequence[str]
    text_columns: Sequence[str]
    selects: Mapping[str, str]

    @cached_property
    def con(self) -> duckdb.DuckDBPyConnection:
        # Each batch has one thread, that of its caller.
        con = duckdb.connect(config={"threads": 1, "temp_directory": ""})
        # DuckDB takes a batch to be the smaller side of each join, and would hold all its words.
        con.execute("set global disabled_optimizers = 'join_order, build_side_probe_side'")
        con.register("sought", pa.table({"text_key": range(len(self.sought)), "text": self.sought}))
        con.execute(f"create table pile_index as {self.selects['pile_index']}")
        return con

    def search(self, batch: list[Text]) -> Scanned:
        found, contents = Scanned(texts=len(batch)), []
        for one in batch:
            try:
                contents.append(one.text.encode())
            except UnicodeEncodeError:
                contents.append(one.text.encode(errors="replace"))
                found.note(Broken(one.file, one.line, _UNDECODABLE))
        pile = pa.table(
            {"place": range(len(batch)), "text": pa.array(contents, pa.binary()).view(pa.string())}
        )
        rows = max(len(batch) * _CHUNK_CHARACTERS // (pile.nbytes + 1), 1)
        with self.con.cursor() as cursor:
            cursor.register("pile", pa.Table.from_batches(pile.to_batches(rows)))
            for number, place, shared, gram in cursor.execute(self.selects["pile_matches"]).fetchall():
                found.offer(number, Match(shared, batch[place].file, _record(batch[place], shared, gram)))
        return found


def _record(text: Text, shared: int, gram: str) -> str:
    """The text's id or line. In a stretch of lines it is that of the match, else the first and last."""
    if not text.is_stretch:
        return str(text.line) if text.id is None else text.id.encode(errors="replace").decode()
    pattern = r"[\W_]+".join(map(re.escape, gram.split(" ")))
    places = list(re.finditer(pattern, lowered := text.text.lower())) if shared > 2 else []
    if len(places) == 1:
        return str(text.line + lowered.count("\n", 0, places[0].start()))
    last = text.line + text.text.count("\n", 0, -1)
    return f"{text.line}-{last}" if last > text.line else str(text.line)


def _batches(
    scan: _Scan, files: Sequence[PileFile], scanned: Scanned, advance: Callable[[int], object]
) -> Iterator[list[Text]]:
    batch, characters, longest = [], 0, max(map(len, scan.sought))
    for file in files:
        source, done = file.source(), 0
        for item in texts(file, source, longest, scan.text_columns):
            if isinstance(item, Broken):
                scanned.note(item)
                continue
            batch.append(item)
            characters += len(item.text)
            if characters >= _BATCH_CHARACTERS or len(batch) >= _BATCH_TEXTS:
                yield batch
                batch, characters, read = [], 0, max(source.position(), done)
                advance(read - done)
                done = read
        advance(file.size - done)
    if batch:
        yield batch


def _scan_files(
    scan: _Scan, files: Sequence[PileFile], threads: int = 1, advance: Callable[[int], object] = int
) -> Scanned:
    grams = scan.con.execute(COUNT_GRAMS).fetchall()
    scanned, waiting = Scanned(grams=dict(grams)), deque[Future[Scanned]]()
    with ThreadPoolExecutor(threads) as pool:
        for batch in _batches(scan, files, scanned, advance):
            waiting.append(pool.submit(scan.search, batch))
            if len(waiting) > threads:
                scanned.add(waiting.popleft().result())
        for future in waiting:
            scanned.add(future.result())
    return scanned


def _tasks(files: Sequence[PileFile], total: int) -> list[list[PileFile]]:
    tasks, size = [list[PileFile]()], 0
    for file in files:
        if size >= max(total // _TASKS, _BATCH_CHARACTERS):
            tasks, size = [*tasks, []], 0
        tasks[-1].append(file)
        size += file.size
    return tasks


def scan_on_duckdb(sought: Sequence[str], files: Sequence[PileFile], text_columns: Sequence[str]) -> Scanned:
    scan, total = _Scan(sought, text_columns, compiled_project().scan), sum(file.size for file in files)
    tasks = _tasks(files, total)
    sizes = [sum(file.size for file in task) for task in tasks]
    with progress("Scanning", total) as advance:
        # Processes also read side by side, but cannot share one large file as threads do.
        if 2 * cores() * max(sizes) > total:
            return _scan_files(scan, files, cores(), advance)
        scanned = Scanned()
        for size, found in zip(sizes, workers.run(_scan_files, scan, tasks, cores()), strict=True):
            scanned.add(found)
            advance(size)
        return scanned
