"""The cost of a document on Spark, with two executor processes on this machine, and on DuckDB.

    python benchmarks/spark.py --documents 30000

Both engines build all marts from the same Parquet shards of invented abstracts, without data tests.
The exit status is 1 if their marts differ, or if Spark left the loopback.
"""

import argparse
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import workloads

import corpusdx
from corpusdx._build.spark.profile import LOOPBACK, write_profile
from corpusdx._models import marts

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tools"))
from mart_differences import differences

_LOOKS_FOR_EACH_AT_PORTS = 20
"""Listing a process's ports is costly enough to slow what is measured."""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    load: float
    executors: int
    addresses: set[str]


def measure(*arguments: object) -> Cost:
    """Run a command, watching every process that it starts."""
    started, cpu, executors, addresses = time.perf_counter(), {}, set(), set()
    command = psutil.Popen([sys.executable, "-m", "corpusdx", *map(str, arguments)])
    looks = 0
    while command.poll() is None:
        looks += 1
        with suppress(psutil.Error):
            for process in (command, *command.children(recursive=True)):
                cpu[process.pid] = sum(process.cpu_times()[:2])
                if looks % _LOOKS_FOR_EACH_AT_PORTS == 0 and process.name() == "java":
                    addresses |= {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"}
                    if any(word.endswith("CoarseGrainedExecutorBackend") for word in process.cmdline()):
                        executors.add(process.pid)
        time.sleep(0.5)
    if command.returncode:
        sys.exit(command.returncode)
    return Cost(
        time.perf_counter() - started, sum(cpu.values()), os.getloadavg()[0], len(executors), addresses
    )


def use_two_executors(folder: Path) -> None:
    """Through a dbt profile, as on a cluster."""
    from pyspark.find_spark_home import _find_spark_home

    # The workers write into SPARK_HOME, so it is a folder of links.
    home = folder / "spark"
    home.mkdir()
    for part in ("bin", "jars", "python"):
        (home / part).symlink_to(Path(_find_spark_home(), part))
    (home / "RELEASE").touch()
    java = "-Duser.language=en -XX:+UseParallelGC -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m"
    settings = {
        "spark.master": "local-cluster[2,1,2048]",
        "spark.executor.memory": "2g",
        "spark.driver.memory": "2g",
        "spark.driver.host": LOOPBACK,
        "spark.driver.bindAddress": LOOPBACK,
        "spark.driver.extraJavaOptions": java,
        "spark.executor.extraJavaOptions": java,
        "spark.executorEnv.SPARK_LOCAL_IP": LOOPBACK,
        "spark.master.rest.enabled": "false",
        "spark.ui.enabled": "false",
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.catalogImplementation": "in-memory",
        "spark.sql.shuffle.partitions": "2",
    }
    write_profile(folder, "two-executors", settings)
    os.environ.update(
        DBT_PROFILES_DIR=str(folder),
        SPARK_HOME=str(home),
        SPARK_SCALA_VERSION="2.13",
        SPARK_LOCAL_IP=LOOPBACK,
        SPARK_LOCAL_HOSTNAME=LOOPBACK,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--documents", type=int, default=30_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="corpusdx-benchmark-") as scratch:
        folder = Path(scratch)
        os.chdir(folder)
        workloads.write(Path("files"), workloads.abstracts(), workloads.divided(options.documents))
        build = ["build", "--no-tests", "--parquet", "pq"]
        costs = {"ingest": measure("ingest", "corpus", "workload", "files", "--parquet", "pq")}
        costs["duckdb"] = measure(*build, "--warehouse", "duckdb.duckdb")
        use_two_executors(folder)
        on_spark = ("--engine", "spark", "--target", "two-executors", "--warehouse", "spark.duckdb")
        costs["spark"] = spark = measure(*build, *on_spark)

        documents = corpusdx.query("select count(*) as n from documents", warehouse="spark.duckdb")[0]["n"]
        print(f"{documents:,} documents, {os.cpu_count()} cores")
        print("step     seconds  CPU seconds  ms/document  CPU ms/document  load")
        for name, (seconds, cpu, load, *_) in costs.items():
            each = f"{1000 * seconds / documents:12.3f} {1000 * cpu / documents:16.3f}"
            print(f"{name:7} {seconds:8.1f} {cpu:12.1f} {each} {load:5.1f}")
        print(f"{spark.executors} executor processes, listening on {', '.join(sorted(spark.addresses))}")
        names = marts()
        different = differences(folder / "duckdb.duckdb", folder / "spark.duckdb", names)
        print(f"{len(names) - len(different)} of {len(names)} marts are equal")
        for name, difference in different.items():
            print(f"{name}: {difference}")
    is_local = all(address.endswith(LOOPBACK) for address in spark.addresses)
    return int(bool(different) or spark.executors != 2 or not is_local)


if __name__ == "__main__":
    sys.exit(main())
