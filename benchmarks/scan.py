"""The speed and memory of `check --trained-on-text`, beside DuckDB splitting the same file into words.

    python benchmarks/scan.py [--megabytes 100 1000] [--corpus PATH] [--other-text PATH...] [--spark]

100 test abstracts are planted in longer texts of a JSON Lines file. The exit status is 1 unless the scan
finds exactly those. The corpus and the other text are invented, unless real ones are given.
"""

import argparse
import json
import os
import random
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

import workloads
from costs import Cost, measure

import corpusdx
from corpusdx_ingest._pile import Text, find_pile, texts

_PLANTED = 100
_SPLITS = {
    "split by pattern": r"regexp_extract_all(lower(text), '[\p{L}\p{N}]+')",
    "split at spaces": r"string_split(regexp_replace(lower(text), '[^\p{L}\p{N} ]+', ' ', 'g'), ' ')",
}
_QUERY = """
import duckdb, sys
duckdb.execute(f"select sum(len({sys.argv[1]})) from read_ndjson('pile.jsonl', columns = {{text: varchar}})")
"""
_SCAN = """
import corpusdx, json, sys
found = corpusdx.check(trained_on_text="pile.jsonl", engine=sys.argv[1], pile=sys.argv[2])["documents"]
json.dump(found, open(sys.argv[1] + ".json", "w"))
"""


def _without_a_sentence(text: str) -> str:
    """A shorter abstract stays whole: it could lose over 30% of its 8-grams, and then is not contained."""
    if len(sentences := text.split(". ")) >= 8:
        del sentences[len(sentences) // 2]
    return ". ".join(sentences)


_CHANGES: tuple[Callable[[str], str], ...] = (str, textwrap.fill, str.lower, _without_a_sentence)


def _other_texts(paths: list[Path]) -> list[str]:
    if not paths:
        return [f"{one.title} {one.abstract}" for one in islice(workloads.abstracts(seed=1), 20_000)]
    items = (item for file in find_pile(paths, ()) for item in texts(file, file.source(), 1, ()))
    whole = " ".join(item.text for item in items if isinstance(item, Text))
    return [whole[start : start + 1500] for start in range(0, len(whole), 1500)]


def _records(others: list[str], planted: list[str], size: int) -> Iterator[str]:
    """Texts as long as three abstracts. The planted ones are spread evenly."""
    rng, written, waiting = random.Random(0), 0, list(zip(planted, cycle(_CHANGES)))
    while written < size or waiting:
        parts = rng.choices(others, k=3)
        if waiting and written >= size * (1 - len(waiting) / len(planted)):
            text, change = waiting.pop()
            parts.insert(1, change(text))
        line = json.dumps({"id": f"text-{written}", "text": " ".join(parts)}, ensure_ascii=False) + "\n"
        written += len(line)
        yield line


def _line(name: str, megabytes: float, cost: Cost) -> str:
    rate = megabytes / cost.cpu_seconds
    times = f"{cost.seconds:8.1f} {cost.cpu_seconds:6.1f}"
    return f"{name:18} {megabytes:6.0f} {times} {rate:12.1f} {cost.megabytes:8.0f}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--megabytes", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--other-text", type=Path, nargs="+", default=[])
    parser.add_argument("--spark", action="store_true", help="Scan on Spark too, and compare.")
    options, is_right = parser.parse_args(), True
    with tempfile.TemporaryDirectory(prefix="corpusdx-benchmark-") as scratch:
        folder = Path(scratch)
        corpus = options.corpus or workloads.write(folder / "files", workloads.abstracts(), {"test": 190})
        where = folder / "warehouse.duckdb"
        corpusdx.ingest_corpus("corpus", corpus, warehouse=where)
        corpusdx.build(tests=False, warehouse=where)
        sql = "select document_id, text from documents natural join document_texts where split = 'test'"
        tested = corpusdx.query(f"{sql} order by all", warehouse=where)
        planted, others = random.Random(0).sample(tested, _PLANTED), _other_texts(options.other_text)
        print("work                   MB  seconds    CPU  MB/s a core  peak MB")
        for size in options.megabytes:
            with (pile := folder / "pile.jsonl").open("w", encoding="utf-8") as out:
                out.writelines(_records(others, [row["text"] for row in planted], size * 10**6))
            megabytes, answers = pile.stat().st_size / 1e6, []
            for name, words in _SPLITS.items():
                print(_line(name, megabytes, measure([sys.executable, "-c", _QUERY, words], folder)))
            for engine in ("duckdb", "spark")[: 1 + options.spark]:
                cost = measure([sys.executable, "-c", _SCAN, engine, str(size)], folder)
                answers.append(json.loads((folder / f"{engine}.json").read_bytes()))
                found = {row["document_id"] for row in answers[-1] if row["is_contained"]}
                right = found & {row["document_id"] for row in planted}
                verdict = f"found {len(right)} of {_PLANTED}, and {len(found - right)} of the others"
                if engine == "spark":
                    # Java's processor time is not counted, so all cores are taken to be busy.
                    cost = cost._replace(cpu_seconds=cost.seconds * (os.cpu_count() or 1))
                print(_line(f"scan on {engine}", megabytes, cost), verdict, flush=True)
                is_right &= len(found) == len(right) == _PLANTED and answers[0] == answers[-1]
    return int(not is_right)


if __name__ == "__main__":
    sys.exit(main())
