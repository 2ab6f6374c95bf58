from pathlib import Path, PurePosixPath

import pytest
from hypothesis import given, strategies as st

from corpusdx_ingest import CorpusdxError, Source
from corpusdx_ingest._corpus.split_names import detect_splits, in_order, splits_in
from corpusdx_ingest._files.paths import Found

WORDS = {"train": "train", "training": "train", "test": "test"} | dict.fromkeys(
    ("dev", "devel", "develop", "development", "val", "valid", "validation"), "dev"
)


@pytest.mark.parametrize(
    ("name", "splits"),
    [
        ("NCBItrainset_corpus.txt", "train"),
        ("NCBIdevelopset_corpus.txt", "dev"),
        ("CDR_DevelopmentSet.BioC.xml", "dev"),
        ("NCBITrain", "train"),
        ("myTestData", "test"),
        ("TRAIN2.TXT", "train"),
        ("BioRED_TrainDev.PubTator", "train dev"),
        ("evaluation", ""),
        ("Eval.txt", ""),
        ("NEREval", ""),
        ("Genia4EReval1.iob2", ""),
        ("latest", ""),
        ("testis", ""),
        ("strain", ""),
        ("Devices", ""),
        ("values", ""),
        ("étest", ""),
    ],
)
def test_split_words(name, splits):
    assert splits_in(name) == set(splits.split())


@given(
    st.sampled_from(sorted(WORDS)),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from(["", "set", "Set", "_set"]),
    st.sampled_from(["", "my-", "x_", "a.", "2 "]),
    st.sampled_from(["", ".txt", "_1", "-x"]),
)
def test_every_spelling_of_a_word_counts_only_between_bounds(word, case, ending, before, after):
    assert splits_in(before + case(word) + ending + after) == {WORDS[word]}
    assert splits_in(f"{before}q{word}{after}") == splits_in(f"{before}{word}q{after}") == set()


def detect(*names, given=None, standoff=False):
    """`given` is how many names at the end of each path lie in what the user gave."""
    files = [Found(Source(Path(n), n), PurePosixPath(n).parts[-(given or 99) :], False) for n in names]
    return detect_splits([(found, standoff) for found in files], [])[0]


def test_a_folder_that_all_files_share_counts_only_when_nothing_else_speaks():
    assert detect("test_data/train.txt", "test_data/dev.txt") == ["train", "dev"]
    assert detect("train/a.txt", "train/b.txt") == ["train", "train"]
    assert detect("/home/dev/corpus.txt", given=1) == ["all"]


def test_files_that_a_shell_expanded_take_the_split_of_their_folders():
    assert detect("/home/dev/train/a.xml", "/home/dev/test/a.xml", given=1) == ["train", "test"]


def test_the_name_of_a_standoff_document_does_not_overrule_its_folder():
    assert detect("c/train/blood-test.ann", "c/test/b.ann", standoff=True) == ["train", "test"]
    assert detect("c/blood-test.ann", "c/b.ann", standoff=True) == ["all", "all"]
    assert detect("c/train-1.ann", "c/test-1.ann", standoff=True) == ["train", "test"]


@pytest.mark.parametrize(
    "names",
    [
        ["train_test.txt"],
        ["c/train/test.txt", "c/dev/a.txt"],
        ["c/train.txt", "c/evaluation.txt"],
        ["test_data/train.txt", "test_data/extra.txt"],
        ["c/dev.txt", "c/validation.txt"],
    ],
)
def test_an_ambiguous_name_asks_for_the_split(names):
    with pytest.raises(CorpusdxError, match="train=PATH"):
        detect(*names)


def test_order_puts_what_is_trained_on_first():
    assert in_order(["test", "extra", "devel", "train", "test"]) == ["train", "devel", "extra", "test"]
