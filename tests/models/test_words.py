"""Words in scripts other than English: in the figures, leakage, the dictionary and the audit."""

import random
import re
import shutil
import unicodedata
from collections import Counter

import pytest

import corpusdx
from corpusdx_ingest._base import is_inside_word, pieces
from support import cli, pubtator, quick_build

CHINESE = "老钟表匠在修理塔楼大钟之后出现[痛风|Disease|D1]，休息两周并且少吃海鲜以后疼痛逐渐消失。"
JAPANESE = "パン屋の主人は[ぜんそく|Disease|D2]のためにコーヒーをやめて、毎朝海辺を散歩するようになった。"
THAI = "ชาวประมงมี[ไข้สูง|Disease|D3]หลังจากกลับมาจากทะเลและพักผ่อนที่บ้านสามวัน"
HINDI = "किसान को [मधुमेह|Disease|D4] है और वह रोज़ दवा लेता है"
FRENCH = "[Névralgie|Disease|D5] du pâtissier âgé\nL'[œdème|Disease|D6] a cédé après un été de repos."
KOREAN = "어부는 [당뇨병|Disease|D7] 때문에 매일 아침 병원에 간다"
TEXTS = {"zh": CHINESE, "ja": JAPANESE, "th": THAI, "hi": HINDI, "fr": FRENCH, "ko": KOREAN}
AUDITED = {
    "unspaced": "患者有[痛风|Disease]和[乙型肝炎|Disease]，[CT|Test]检查见痛风石，MRI及PCT正常",
    "thai_repeat": "มี[ไอ|Disease]และไอมาก แต่ไม่มีไอ้",
    "cut_latin": "服用[aspi|Chemical]rin以后",
    "cut_mark": "उसे [बुख|Disease]ार और मधु[मेह|Disease] है",
    "cut_accent": "un [cafe|Food]\u0301 noir",
    "repeat": unicodedata.normalize("NFD", "[Fièvre|Disease] puis fièvre, sans fièvres"),
    "stray": "出现[头晕，|Disease]和[贫血（重度|Disease]）及[哮喘(轻度）|Disease]",
    "long": "[肺炎|Disease]" + "甲乙丙丁，" * 1000 + "又见肺炎和[in|Disease]fluenza",
    "forms": "[anémie|Disease|D1] ou [anémie|Disease|D1] ou [ane\u0301mie|Disease|D2]",
}
IN_TRAIN = "leaked_documents where left_split = 'train'"
ALPHABET = "ab1 ²Σİé_-.e\u0301\u0323\u212b糖尿々かカーﾞ\u3099・。ไขู้ສ๑क़िन्द한\u1112\u1161𠮷😀"
UNSPACED = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "THAI", "LAO")


def words(text):
    """The definition, character by character."""
    found, state = [], None
    for character in unicodedata.normalize("NFC", text).lower():
        kind = unicodedata.category(character)[0]
        if kind in "LN" and unicodedata.name(character).startswith(UNSPACED):
            found, state = [*found, character], "unspaced"
        elif (kind == "M" and state) or (kind in "LN" and state == "spaced"):
            found[-1] += character
        elif kind in "LN":
            found, state = [*found, character], "spaced"
        else:
            state = None
    return found


def samples():
    rng = random.Random(0)
    mixed = ["".join(rng.choices(ALPHABET, k=rng.randint(1, 10))) for _ in range(400)]
    # Each character that might be taken for plain text, alone.
    signs = (chr(code) for code in (*range(0xA1, 0x530), *range(0x2030, 0x2B00)))
    alone = [f"a{sign}b" for sign in signs if unicodedata.category(sign) != "Cn"]
    return [f"({sample})" for sample in mixed + alone]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A warehouse for each convention. Each text is in train in NFC, and in test in NFD."""
    folder = tmp_path_factory.mktemp("words")
    corpora = {
        name: {
            split: {key: unicodedata.normalize(form, text)}
            for split, key, form in (("train", f"{name}1", "NFC"), ("test", f"{name}2", "NFD"))
        }
        for name, text in TEXTS.items()
    }
    corpora["zh"]["test"] |= {"zh3": CHINESE.replace("两", "三"), "zh4": "花匠的手指被刺伤，三天以后痊愈。"}
    corpora["en"] = {"train": {"en1": "Plain β-blockers – and 5 µg"}}
    corpora["audited"] = {"all": AUDITED}
    corpora["random"] = {"train": dict(enumerate(samples())), "test": {"t": "nothing"}}
    paper, strict = folder / "paper.duckdb", folder / "strict.duckdb"
    for name, splits in corpora.items():
        for split, documents in splits.items():
            (folder / f"{name}-{split}.pubtator").write_text(pubtator(documents), "utf-8")
        files = (f"{split}={folder / name}-{split}.pubtator" for split in splits)
        cli("ingest", "corpus", name, *files, "--id-type", "none", "--warehouse", paper)
    shutil.copy(paper, strict)
    quick_build(paper)
    quick_build(strict, "documents", "overlap", "findings", convention="strict")
    return {"paper": paper, "strict": strict}


def ask(warehouse, sql):
    return [tuple(row.values()) for row in corpusdx.query(sql, warehouse=warehouse)]


def test_sql_and_python_follow_the_definition(built):
    texts = samples()
    counts = ask(
        built["strict"],
        "select document_id::int, tokens from documents where corpus = 'random' and split = 'train'",
    )
    assert dict(counts) == {number: len(words(text)) for number, text in enumerate(texts)}
    sql = "select token, occurrences from intermediate.int_split_tokens where corpus = 'random'"
    assert dict(ask(built["strict"], sql)) == Counter(words(" ".join([*texts, "nothing"])))
    for text in texts:
        found = [words(text[start:end]) for start, end in pieces(text)]
        assert [len(own) for own in found if own] == [1] * len(words(text)), text
        inside = [at for start, end in pieces(text) if words(text[start:end]) for at in range(start + 1, end)]
        assert [at for at in range(len(text) + 1) if is_inside_word(text, at)] == inside, text


def test_paper_counts_tokens_and_warns_and_strict_counts_words(built):
    sql = (
        "select tokens from documents where document_id in ('hi1', 'zh4', 'fr1', 'fr2') order by document_id"
    )
    texts = [text for (text,) in ask(built["paper"], sql.replace("tokens from ", "text from raw."))]
    assert ask(built["strict"], sql) == [(13,), (13,), (10,), (14,)]
    assert ask(built["paper"], sql) == [(len(re.findall(r"[^\W_]+", text)),) for text in texts]
    warned = "select corpus || '/' || split from findings where kind = 'tokens_are_not_words'"
    found = {split for (split,) in ask(built["paper"], warned)}
    assert found >= {"fr/test", "hi/train", "ja/train", "th/train", "zh/train", "zh/test"}
    assert found.isdisjoint({"en/train", "fr/train", "ko/train", "ko/test"})
    assert ask(built["strict"], warned) == []
    summary = corpusdx.card("zh", warehouse=built["paper"])["summary"]
    assert "In 2 splits the paper's tokens are not the words" in " ".join(row["text"] for row in summary)


def test_a_build_warns_where_tokens_are_not_words(built):
    shutil.copy(built["paper"], "warehouse.duckdb")
    assert "For figures on words, build with --convention strict." in cli("build", "--no-tests").err


def test_the_card_gives_the_memorized_share_its_own_name(built):
    card = corpusdx.card("fr", format="markdown", warehouse=built["paper"])
    assert "2 of 2 test mentions (100.0%) are memorized" in card
    rows = corpusdx.card("fr", warehouse=built["paper"])["tables"]["overlap"]["rows"]
    assert [row["seen_rate"] for row in rows if row["level"] == "mention"] == [0]


def test_strict_compares_in_nfc_and_keeps_the_files_spelling(built):
    sql = "select level, jaccard from overlap where right_bundle = 'fr/test' and scope = 'all'"
    assert set(dict(ask(built["strict"], sql)).values()) == {1}
    assert dict(ask(built["paper"], sql))["mention"] == 0
    sql = "select mention, span_end from annotations where document_id = 'fr2' and span_start = 0"
    assert ask(built["strict"], sql) == [("Ne\u0301vralgie", 10)]


@pytest.mark.parametrize("corpus", TEXTS)
def test_a_copy_leaks_and_its_mentions_are_known(built, corpus):
    where = {"warehouse": built["paper"]}
    sql = f"select reason, similarity from {IN_TRAIN} and document_id = '{corpus}2'"
    assert ask(built["paper"], sql) == [("same_text", 1)]
    cli("check", corpus, "--warehouse", built["paper"], status=1)
    sql = f"select distinct stratum from annotation_novelty where corpus = '{corpus}'"
    assert ask(built["paper"], sql) == [("memorized",)]
    gold = built["paper"].with_name(f"{corpus}-test.pubtator")
    answer = corpusdx.score(f"{corpus}/test", gold, resamples=0, **where)
    assert answer["dictionary"]["span"]["f1"] == 1


def test_one_changed_character_makes_a_near_duplicate(built):
    sql = f"select document_id, reason, similarity from {IN_TRAIN} and right_bundle = 'zh/test'"
    shingles = len(words(CHINESE.replace("|Disease|D1", ""))) - 4
    assert sorted(ask(built["paper"], sql))[1:] == [
        ("zh3", "near_duplicate", (shingles - 5) / (shingles + 5))
    ]


def test_the_audit_knows_where_words_end(built):
    sql = "select document_id, kind, mention, span_start from audit_candidates where corpus = 'audited'"
    assert sorted(ask(built["paper"], sql)) == [
        ("cut_accent", "inside_word", "cafe", 3),
        ("cut_latin", "inside_word", "aspi", 2),
        ("cut_mark", "inside_word", "बुख", 4),
        ("cut_mark", "inside_word", "मेह", 16),
        ("forms", "link_conflict", "ane\u0301mie", 20),
        ("long", "inside_word", "in", 5007),
        ("long", "unannotated_repeat", "肺炎", 5004),
        ("repeat", "unannotated_repeat", "Fie\u0300vre", 13),
        ("stray", "stray_punctuation", "头晕，", 2),
        ("stray", "stray_punctuation", "贫血（重度", 6),
        ("thai_repeat", "unannotated_repeat", "ไอ", 7),
        ("unspaced", "unannotated_repeat", "痛风", 16),
    ]
    sql = f"select kind from audit_candidates where corpus in {tuple(TEXTS)}"
    assert ask(built["paper"], sql) == []
