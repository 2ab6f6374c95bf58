"""The search in a pile of text, on Spark. The sought texts go there, and their best matches return."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from corpusdx._build.spark import driver, profile
from corpusdx._models import COUNT_GRAMS, start_scan_on_spark
from corpusdx_ingest import CorpusdxError, InputError
from corpusdx_ingest._files import copy_file, is_remote, reaching, scratch_folder
from corpusdx_ingest._pile import NAMED_IN_A_FILE, NO_TEXT, Broken, Match, PileFile, Scanned

_ENDINGS = {"gzip": (".gz",), "zstd": (".zst", ".zstd"), None: ("",)}
_JSON = {"allowSingleQuotes": "false", "allowUnquotedControlChars": "true"}
# Spark numbers no lines, so they follow from how many each block of a file has.
_BLOCKS = f"""
select
    place.file, place.block, min(place.number), count(*), count(text), count_if(is_broken),
    slice(sort_array(collect_list(case when is_broken then place.number end)), 1, {NAMED_IN_A_FILE})
from records
group by place.file, place.block
"""


def _records(spark: Any, kind: str, columns: Sequence[str], id_column: str | None, paths: list[str]) -> Any:
    from pyspark.sql import functions as f, types

    names = [*columns, *filter(None, [id_column])]
    reader, paths = spark.read, [re.sub(r"[][{}*?\\]", r"\\\g<0>", path) for path in paths]
    if kind == "jsonl":
        schema = types.StructType([types.StructField(name, types.StringType()) for name in names])
        rows, line = reader.text(paths), f.ltrim("value", f.lit("\ufeff"))
        record, is_blank = f.from_json(line, schema, _JSON), ~line.rlike(r"\S")
    else:
        rows, is_blank = reader.parquet(*paths), f.lit(False)
        record = f.struct(*(f.col(f"`{name.replace('`', '``')}`") for name in names))
    rows = rows.select(record.alias("record"), is_blank.alias("is_blank"), "_metadata")
    parts = [f.col("record")[name].cast("string") for name in columns]
    text = f.when(f.coalesce(*parts).isNotNull(), f.concat_ws(" ", *parts))
    place = f.struct(
        f.col("_metadata.file_path").alias("file"),
        f.col("_metadata.file_block_start").alias("block"),
        f.monotonically_increasing_id().alias("number"),
        (f.col("record")[id_column] if id_column else f.lit(None)).cast("string").alias("id"),
    )
    return rows.select(
        place.alias("place"), text.alias("text"), (text.isNull() & ~f.col("is_blank")).alias("is_broken")
    )


def _scan(job: dict[str, Any]) -> dict[str, list[Any]]:
    """This runs in the driver's process."""
    import pyarrow as pa
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException
    from pyspark.sql import SparkSession

    selects = start_scan_on_spark(Path(job["profiles"]), job["target"])
    if (spark := SparkSession._instantiatedSession) is None:
        raise CorpusdxError("The scan needs a target whose method is session.")
    try:
        sought = pa.table({"text_key": range(len(job["sought"])), "text": job["sought"]})
        spark.createDataFrame(sought).createTempView("sought")
        index = spark.sql(selects["pile_index"]).localCheckpoint()
        index.hint("broadcast").createTempView("pile_index")
        records = reduce(
            lambda one, other: one.union(other), (_records(spark, *group) for group in job["groups"])
        )
        records.createTempView("records")
        records.select("place", "text").dropna(subset="text").createTempView("pile")
        answer = {}
        for name, sql in (("grams", COUNT_GRAMS), ("blocks", _BLOCKS), ("matches", selects["pile_matches"])):
            answer[name] = spark.sql(sql).collect()
            driver.step()
    except (PySparkException, Py4JError) as error:
        cause = "\n".join(line for line in str(error).splitlines() if not line.startswith("\t"))[:2000]
        raise CorpusdxError(
            f"The scan failed on Spark. DuckDB would go on past a damaged file. {cause}"
        ) from None
    return answer


def _refuse_unless_readable(file: PileFile) -> None:
    if file.kind not in ("jsonl", "parquet"):
        raise InputError(file.name, None, "Spark scans only JSON Lines and Parquet. Use --engine duckdb.")
    source = file.source()
    if not file.name.endswith(endings := _ENDINGS[source.codec]) or file.path.name.startswith("_"):
        cause = (
            f"Spark needs a name that does not start with _ and, for this packing, ends in {endings[0]!r}."
        )
        raise InputError(file.name, None, cause)
    if file.kind == "jsonl" and not source.unicode_encoding().startswith("utf-8"):
        raise InputError(file.name, None, "Spark reads only UTF-8. Use --engine duckdb.")


def _assembled(answer: dict[str, list[Any]], names: dict[str, str]) -> Scanned:
    def named(address: str) -> str:
        return names[unquote(address).partition(":")[2].lstrip("/")]

    scanned, lines = Scanned(grams=dict(answer["grams"])), Counter[str]()
    before = {}
    for address, block, first, records, texts, broken, numbers in sorted(answer["blocks"]):
        before[address, block] = lines[address] + 1 - first
        lines[address] += records
        scanned.texts += texts
        for number in numbers:
            scanned.note(Broken(named(address), before[address, block] + number, NO_TEXT))
        scanned.broken_counts[named(address)] += broken - len(numbers)
    for key, (address, block, number, id), shared, _ in answer["matches"]:
        record = str(before[address, block] + number) if id is None else id
        scanned.offer(key, Match(shared, named(address), record))
    return scanned


def scan_on_spark(sought: Sequence[str], files: Sequence[PileFile], target: str | None) -> Scanned:
    profile.require(target)
    readable = [file for file in files if file.kind != "skipped"]
    with scratch_folder() as scratch:
        addresses = {}
        for number, file in enumerate(readable):
            with reaching(path := file.path):
                _refuse_unless_readable(file)
                # The Spark of the extra has no connector for S3.
                if is_remote(path) and target is None:
                    copy_file(file.path, path := scratch / f"{number:09}-{path.name}")
            addresses[file.name] = profile.address(
                path if is_remote(path) else path.parent.resolve() / path.name
            )

        def shape(file: PileFile) -> tuple[str, tuple[str, ...], str]:
            return file.kind, file.text_columns, file.id_column or ""

        groups = [
            (*key, [addresses[file.name] for file in own])
            for key, own in groupby(sorted(readable, key=shape), shape)
        ]
        size = sum(file.size for file in readable)
        answer = driver.run("Scanning", _scan, {"sought": list(sought), "groups": groups}, target, size, {})
    scanned = _assembled(answer, {one.partition(":")[2].lstrip("/"): name for name, one in addresses.items()})
    for file in files:
        if file.why_skipped:
            scanned.note(Broken(file.name, None, file.why_skipped))
    return scanned
