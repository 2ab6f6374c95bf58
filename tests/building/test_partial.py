"""A build redoes only what a change can have reached, and gives what a build from nothing gives."""

import random
import shutil
from contextlib import suppress
from pathlib import Path

import duckdb
import pytest
import yaml

import corpusdx
from building.test_build import dbt
from corpusdx._base import EXAMPLES
from corpusdx._build import partial
from corpusdx._freshness import Freshness
from corpusdx._models import compiled_project, marts
from corpusdx._warehouse import reading
from faults.material import fresh
from mart_differences import differences
from support import cli, pubtator
from support.loading import abstracts, write
from support.thorough import IS_THOROUGH

SAMPLE = EXAMPLES / "sample"
PROJECT = yaml.safe_load((SAMPLE / "corpusdx.yml").read_bytes())
DOCUMENTS = [
    block.strip()
    for path in sorted(SAMPLE.glob("clinic/*"))
    for block in path.read_text().strip().split("\n\n")
]
# One link in spellings that the strict convention makes the same.
LINKS = ["TOY:0000121;TOY:0000122", "TOY:0000121|-1;TOY:0000122", "TOY:0000121;-1|TOY:0000122", "-1", ""]
SCOPES = [{"labels": ["Disease"]}, {"labels": ["Chemical", "Cell"]}, {"join_kinds": ["separate", "single"]}]


class Study:
    """A project file, and random changes to it and its files."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        shutil.copytree(SAMPLE, ".", dirs_exist_ok=True)
        self.project = {"corpora": {"bench": {"paths": "bench"}}, "sampling": {"size": 5}}
        self.replace("a")

    def toggle(self, section, name, value):
        entries = self.project.setdefault(section, {})
        if name in entries and self.rng.random() < 0.6:
            del entries[name]
            return True
        entries[name] = value

    def document(self):
        """Often one that another split or corpus has too: the same, reworded, or under another id."""
        block = self.rng.choice(DOCUMENTS)
        number, own = block.partition("|")[0], self.rng.randrange(30_000_000, 30_000_020)
        title, abstract, *annotations = block.splitlines()
        return self.rng.choice(
            [
                block,
                block.replace(number, str(own)),
                "\n".join([title, abstract + " So it went.", *annotations[1:]]),
                pubtator(
                    {own: f"[Gout|Disease|{self.rng.choice(LINKS)}] in cooks.\nThe gout passed."}
                ).strip(),
            ]
        )

    def replace(self, name=None):
        name = name or self.rng.choice("abc")
        shutil.rmtree(name, ignore_errors=True)
        splits = self.rng.sample(["train", "dev", "test", "extra"], self.rng.randint(1, 3))
        write({f"{name}/{one}.txt": "\n\n".join(self.document() for _ in range(5)) + "\n" for one in splits})
        self.project["corpora"][name] = {"paths": {one: f"{name}/{one}.txt" for one in splits}}

    def remove(self):
        if name := self.rng.choice([*sorted(self.project["corpora"].keys() - {"bench"}), None]):
            del self.project["corpora"][name]
            corpusdx.remove(name)

    def relabel(self):
        rule = self.rng.choice([{"label_map": {"Chemical": "Disease"}}, {"drop_labels": ["Disease"]}, {}])
        name = self.rng.choice(sorted(self.project["corpora"]))
        self.project["corpora"][name] = {"paths": self.project["corpora"][name]["paths"], **rule}

    def bundle(self):
        self.toggle("bundles", self.rng.choice(["one", "two"]), self.rng.sample(self.sides(), 2))

    def compare(self):
        left, right = self.rng.sample([*self.sides(), *self.project.get("bundles", ())], 2)
        self.toggle("comparisons", self.rng.choice(["near", "far"]), [{"left": left, "right": right}])

    def scope(self):
        self.toggle("scopes", self.rng.choice(["disease", "mine"]), self.rng.choice(SCOPES))

    def role(self):
        self.toggle("roles", "bench/train", self.rng.choice(["test", "dev", "other"]))

    def terminology(self):
        name = self.rng.choice(["toy", "headings"])
        if self.toggle("terminologies", name, PROJECT["terminologies"][name]):
            corpusdx.remove(name)

    def metadata(self):
        paths = self.rng.choice([[], ["metadata/articles.csv"], ["metadata"]])
        self.project["metadata"] = PROJECT["metadata"] | {"paths": paths}

    def setting(self):
        self.project |= self.rng.choice(
            [
                {"convention": self.rng.choice(["paper", "strict"])},
                {"sampling": {"size": self.rng.randint(3, 9)}},
                {"leakage": {"near_duplicate_threshold": self.rng.choice([0.4, 0.8])}},
            ]
        )

    def sides(self):
        splits = (f"{name}/{path.stem}" for name in self.project["corpora"] for path in Path(name).iterdir())
        return sorted([*self.project["corpora"], *splits])

    def save(self):
        """What names a split or bundle that is gone goes too."""
        known = set(self.sides())
        bundles = {
            name: its for name, its in self.project.get("bundles", {}).items() if known.issuperset(its)
        }
        suites = self.project.get("comparisons", {}).items()
        pairs = {name: its for name, its in suites if known.union(bundles).issuperset(its[0].values())}
        self.project |= {"bundles": bundles, "comparisons": pairs}
        Path("corpusdx.yml").write_text(yaml.safe_dump(self.project, sort_keys=False))


CHANGES = "replace replace replace remove relabel bundle bundle compare compare scope scope role"
CHANGES = [*CHANGES.split(), "terminology", "metadata", "setting"]


def bring_up_to_date(warehouse=None):
    corpusdx.ingest(warehouse=warehouse)
    corpusdx.build(tests=False, warehouse=warehouse)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6 if IS_THOROUGH else 1))
def test_after_any_changes_every_table_is_that_of_a_build_from_nothing(seed):
    study = Study(seed)
    study.project["convention"] = ("paper", "strict")[seed % 2]
    study.save()
    bring_up_to_date()
    changes = study.rng.sample(CHANGES, len(CHANGES))
    while changes:
        count = study.rng.randint(1, 3)
        step, changes = changes[:count], changes[count:]
        for change in step:
            getattr(study, change)()
        study.save()
        if study.rng.random() < 0.15:
            corpusdx.ingest()
            corpusdx.build(families=[study.rng.choice(["scale", "overlap", "leakage"])], tests=False)
        bring_up_to_date()
        Path("new.duckdb").unlink(missing_ok=True)
        # Another test, too, holds a bare dbt build equal to ours.
        if changes or not IS_THOROUGH:
            bring_up_to_date("new.duckdb")
        else:
            corpusdx.ingest(warehouse="new.duckdb")
            done = dbt("build", "--resource-type", "model", warehouse="new.duckdb")
            assert done.returncode == 0, done.stdout
        assert differences(Path("warehouse.duckdb"), Path("new.duckdb"), marts()) == {}, step
        assert fresh() == marts().keys()


@pytest.fixture
def whole(monkeypatch):
    """The tables that are built whole."""
    names, create = set(), partial.Rebuild._create

    def noted(self, con, model, is_empty=False):
        names.update([model.name] if model.kind == "table" and not is_empty else [])
        create(self, con, model, is_empty)

    monkeypatch.setattr(partial.Rebuild, "_create", noted)
    return names


READS_TEXT = {"int_documents", "int_split_tokens", "int_text_sketches", "int_form_occurrences"}
CHEAP_CHANGES = {
    "corpus": {"corpora": PROJECT["corpora"] | {"new": {"paths": "new.txt"}}},
    "scope": {"scopes": {"mine": {"labels": ["Disease"]}}},
    "bundle": {"bundles": PROJECT["bundles"] | {"tests": ["bench/test", "clinic/test"]}},
    "comparison": {"comparisons": {"across": [{"left": "bench", "right": "clinic"}]}},
    "metadata": {"metadata": PROJECT["metadata"] | {"paths": ["metadata", "more.csv"]}},
}


@pytest.mark.parametrize("change", CHEAP_CHANGES)
def test_no_text_is_read_again_for_something_new(built, whole, change):
    shutil.copytree(SAMPLE, ".", dirs_exist_ok=True)
    write({"new.txt": abstracts(1), "more.csv": "pmid,year\n123456789,1999\n"})
    Path("corpusdx.yml").write_text(yaml.safe_dump(PROJECT | CHEAP_CHANGES[change], sort_keys=False))
    cli("ingest")
    cli("build", "--no-tests")
    assert compiled_project().models.keys() >= READS_TEXT
    assert whole and not whole & {*READS_TEXT, "int_mention_counts", "overlap", "novelty"}


@pytest.mark.slow
def test_a_kill_after_any_statement_of_a_partial_build_leaves_nothing_stale_marked_fresh(built, monkeypatch):
    """A kill leaves the file and its log as they are, so a copy of both is a warehouse that was killed."""
    cli("ingest", "corpus", "bench", SAMPLE / "clinic/test.pubtator")
    monkeypatch.setenv("CORPUSDX_MEMORY", "1GB")  # One model at a time.
    killed, build = [], partial.Rebuild.build

    def kill():
        killed.append(path := Path(f"killed-{len(killed)}.duckdb"))
        for ending in ("", ".wal"):
            with suppress(FileNotFoundError):
                shutil.copy(f"{built}{ending}", f"{path}{ending}")

    class Watched:
        def __init__(self, con):
            self.con = con

        def execute(self, sql):
            for statement in self.con.extract_statements(sql):
                result = self.con.execute(statement)
                if statement.type != duckdb.StatementType.SELECT:
                    kill()
            return result

    monkeypatch.setattr(partial.Rebuild, "build", lambda *given: build(*given[:-1], Watched(given[-1])))
    cli("build", "--no-tests")
    monkeypatch.setattr(partial.Rebuild, "build", build)
    assert len(killed) > 100

    def digests(warehouse):
        with reading(warehouse) as con:
            names = Freshness(con).marts()
            return {name: con.execute(f"select sum(hash(t)) from {name} as t").fetchone() for name in names}

    right = digests(built)
    assert right.keys() == marts().keys()
    for path in killed[::5]:
        assert digests(path).items() <= right.items(), path
    resumed = killed[len(killed) // 2 + 1]
    corpusdx.build(tests=False, warehouse=resumed)
    assert differences(built, resumed, marts()) == {}


def test_local_models_of_bundles_come_after_the_tables_that_list_bundles(built):
    graph = compiled_project()
    sql = (
        "select table_name, column_name from duckdb_columns() where column_name in ('bundle', 'left_bundle')"
    )
    local = [
        row for row in corpusdx.query(sql) if (one := graph.models.get(row["table_name"])) and one.is_local
    ]
    assert local
    for name, column in map(dict.values, local):
        assert {"bundle": "int_bundles", "left_bundle": "int_comparisons"}[column] in graph.with_parents(
            [name]
        )
