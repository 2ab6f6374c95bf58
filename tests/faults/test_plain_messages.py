"""A read-only folder and an early Ctrl-C give a sentence, with no error number and no traceback."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from faults.processes import after, linux_only, run
from support import cli, pubtator
from support.loading import write
from support.terminologies import JARS, obo

pytestmark = linux_only

IN_TURN = """
import json, sys
from support import cli
print(json.dumps([cli(*command.split(), status=None) for command in sys.argv[1:]]))
"""


def without_privileges(*commands):
    """The status, output and messages of each command, in a process that permissions apply to."""
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)
    if prefix and not shutil.which("setpriv"):
        pytest.skip("root writes everywhere, and there is no setpriv to prevent it")
    paths = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    done = subprocess.run(
        [*prefix, sys.executable, "-c", IN_TURN, *commands],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": paths},
    )
    assert done.returncode == 0, done.stderr
    return dict(zip(commands, json.loads(done.stdout), strict=True))


def test_every_command_names_a_read_only_folder(built):
    write({"a.txt": pubtator({1: "[Gout|Disease] hurts\nIt eased."}), "jars.obo": obo(JARS)})
    write({"articles.csv": "pmid,year\n1,2001\n"})
    Path("locked").mkdir()
    shutil.copy(built, "locked/old.duckdb")
    Path("locked").chmod(0o555)
    changes = [
        "run a.txt",
        "ingest corpus a a.txt",
        "ingest terminology jars jars.obo",
        "ingest metadata articles.csv",
    ]
    writes = [
        *(f"{command} --warehouse locked/new.duckdb" for command in changes),
        *(f"{command} --warehouse locked/old.duckdb" for command in [*changes, "build", "remove clinic"]),
        "init locked",
        "init --sample locked/sample",
        "report --out locked/report.html",
        "export locked",
        "figures locked/paper --format latex",
        "resplit clinic --random-splits 2 --out locked/splits.csv",
    ]
    reads = [
        f"{command} --warehouse locked/old.duckdb"
        for command in ("list", "query review_first", "card clinic")
    ]
    shards = "ingest corpus a a.txt --parquet locked/shards"
    ended = without_privileges(*writes, shards, *reads)
    assert ended[shards][0] == 2 and ended[shards][2].endswith("as it was: Permission denied.\n")
    for command in writes:
        status, _, said = ended[command]
        assert status == 2 and f"The folder {Path('locked').absolute()} cannot be written to" in said, (
            command,
            said,
        )
        assert "Errno" not in said
    assert [ended[command][0] for command in reads] == [0, 0, 0]
    assert [path.name for path in Path("locked").iterdir()] == ["old.duckdb"]


def test_a_file_in_the_place_of_a_folder_is_named(built):
    write({"taken": "text"})
    for out in ("taken", "taken/below"):
        assert "Error: taken is a file" in cli("export", out, status=2).err.replace(f"{Path.cwd()}/", "")


@pytest.mark.parametrize("module", ["lazy_loader", "click", "corpusdx._cli.report", "duckdb"])
def test_ctrl_c_during_an_import(built, module):
    interrupt = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Finder())
"""
    ended = run("list", command=after(interrupt), status=130)
    assert ended.err.strip() == "Interrupted. Run the command again to finish the work."
