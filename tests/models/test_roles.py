"""Every command takes from `bundles.role` what a split is for."""

from pathlib import Path

import pytest

import corpusdx
from support import cli, pubtator, quick_build

LEAK = "A long report on [gout|Disease|D1] that stands in two splits"
DOCUMENTS = (
    {90000001: "On [flu|Disease|D2]", 90000002: LEAK},
    {90000003: "On [mumps|Disease|D3]"},
    {90000002: LEAK, 90000004: "On [grippe|Disease|D2] and [mumps|Disease|D3]"},
)


def load(names, documents=DOCUMENTS):
    for name, own in zip(names, documents, strict=True):
        Path(f"{name}.pubtator").write_text(pubtator(own))
    cli("ingest", "corpus", "c", *(f"{name}={name}.pubtator" for name in reversed(names)))


@pytest.mark.parametrize(
    ("names", "project"),
    [(("training", "extra", "holdout"), "{}"), (("a", "b", "c"), "roles: {c/a: train, c/c: test}")],
)
def test_a_leak_and_the_strata_are_found_under_any_names(names, project):
    trained, _, tested = names
    load(names)
    Path("corpusdx.yml").write_text(project)
    marts = (
        "exclusion_list",
        "leakage_matrix",
        "duplicate_edges",
        "document_identities",
        "findings",
        "corpora",
    )
    tools = ("contained_documents", "documents", "scopes", "link_concepts", "scope_mentions", "scope_splits")
    quick_build(Path("warehouse.duckdb"), *marts, *tools, project="corpusdx.yml")

    (row,) = cli("query", "leave_out_of_training", "--format", "json").json
    assert (row["bundle"], row["document_id"], row["test_bundles"]) == (
        f"c/{trained}",
        "90000002",
        f"c/{tested}",
    )
    answer = corpusdx.score(f"c/{tested}", f"{tested}.pubtator", resamples=0)
    assert answer["train"] == [f"c/{trained}"]
    assert {row["stratum"] for row in answer["by_stratum"]} == {"memorized", "synonym", "new_concept"}
    failed = [check for check in corpusdx.check(trained_on=[90000004])["checks"] if check["status"] == "fail"]
    assert [row["split"] for check in failed for row in check["rows"]] == [tested]
    before = corpusdx.resplit("c", random_splits=0)["before"]
    assert (before["left_split"], before["right_split"]) == (trained, tested)


def test_names_give_roles():
    roles = {
        "train": ("Training", "traindev", "semeval_train", "train_without_test"),
        "dev": ("devel", "NCBIdev", "val", "validation_set", "dev2"),
        "other": ("extra", "latest", "devices", "fold1"),
        "test": ("testb", "held-out", "eval", "devtest", "test_not_in_train"),
    }
    expected = {name: role for role, names in roles.items() for name in names}
    load(list(expected), [{1: "Text"}] * len(expected))
    quick_build(Path("warehouse.duckdb"), "bundles")
    found = corpusdx.query("select split, role from bundles where kind = 'split' order by split_order")
    assert {row["split"]: row["role"] for row in found} == expected
    assert [row["role"] for row in found] == list(expected.values())


@pytest.mark.parametrize(("name", "said"), [("c/tset", "c/test"), ("c", "CORPUS/SPLIT")])
def test_a_role_for_what_is_no_split_is_refused(name, said):
    load(("train", "dev", "test"))
    Path("corpusdx.yml").write_text(f"roles: {{{name}: test}}")
    assert said in cli("build", status=2).err
