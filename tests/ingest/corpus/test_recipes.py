"""Each recipe on invented files in the published layout, from a loopback server or from a local copy."""

from urllib.parse import urlsplit

import pytest

from corpusdx._inputs import corpus_loader as _corpus_entries
from corpusdx_ingest._corpus.recipes import load_recipe, recipe_names
from corpusdx_ingest._files.download import is_cached
from support import cli, pubtator, quick_build
from support.loading import bioc, bioc_document, brat, ids_by_split, knowtator, rows, tarred, write, zipped

CHEMICAL = {"type": "Chemical", "identifier": "MESH:D015032"}
INDEXING = (None, {"type": "MeSH_Indexing_Chemical", "identifier": "MESH:D015032"})


def collections(pattern, words, *annotations, **infons):
    """One file for each word, with one document: 1, 2, 3."""
    return {
        pattern.format(word): bioc(bioc_document(number, f"Zinc or lead, {word}.", *annotations, **infons))
        for number, word in enumerate(words.split(), 1)
    }


def anatem():
    files = {"anatem-master/original-data/conll/train.conll": "Skin\tB-Organ\n"}
    for folder, name in (("train", "PMID-1"), ("devel", "PMC-2-sec-01"), ("test", "PMID-3")):
        files |= brat(f"anatem-master/original-data/standoff/{folder}/{name}", "Skin.", "Skin", "Organ")
    return [zipped(files)]


def bc5cdr():
    pattern, mention = (
        "CDR_Data/CDR.Corpus.v010516/CDR_{}Set.BioC.xml",
        {"type": "Chemical", "MESH": "D015032"},
    )
    files = collections(pattern, "Training Development Test", ("Zinc", mention))
    others = {f"__MACOSX/{name}": b"\0\5" for name in files}
    others["CDR_Data/DNorm.TestSet/TestSet.DNorm.BioC.xml"] = files[pattern.format("Test")]
    return [zipped(files | others)]


BIOID = {
    "β-actin": "Uniprot:P60709|NCBI gene:60",
    "HeLa": "CVCL_0030",
    "liver": "Uberon:UBERON:0002107",
    "mice": "NCBI taxon:10090",
    "nuclei": "protein:histone|GO:0005634",
    "foam": "cell:foam cell",
    "dye": "molecule:dye",
    "zq1": "gene:zq1",
    "oddity": "unheard:1",
}


def bioid():
    mentions = [(mention, {"type": field}) for mention, field in BIOID.items()]
    first = bioc_document("1 Figure_1-A", " ".join(BIOID), *mentions, pmc_id="1")
    files = {
        "BioIDtraining_2/caption_bioc/1.xml": bioc(first),
        "BioIDtraining_2/caption_bioc/._1.xml": b"\0\5",
        "BioIDtraining_2/caption_bioc/2.xml": bioc(bioc_document("2 Figure_1-A", "Bare.", pmc_id="2")),
        "BioIDtraining_2/fulltext_bioc/1.xml": bioc(bioc_document("1", "The article.", pmc_id="1")),
    }
    return [tarred(files), b"1\n", b"PMC2\n"]


def celllink():
    mention = {"type": "cell_hetero", "identifier": "(skos:related)CL:0000001,(skos:related)CL:0000002"}
    return [zipped(collections("splits/NLM-CellLink-corpus-{}.xml", "train val", ("Zinc", mention)))]


def chemdner():
    pattern, mention = "BC7T2-CHEMDNER-corpus-{}.BioC.xml", ("Zinc", {"type": "Chemical"})
    return [tarred(collections(pattern, "training development evaluation", mention, INDEXING))]


def craft():
    files = {
        "articles/ids/craft-idmappings.txt": "#Format\n"
        + "".join(f"J {n}.nxml\tPMC7{n}\t{n}\n" for n in "123")
    }
    for name, split in zip("123", ("train", "dev", "test"), strict=True):
        text = f"Rods {name}."
        files |= {f"articles/txt/{name}.txt": text, f"articles/ids/craft-ids-{split}.txt": name}
        for folder in load_recipe("craft").label_by_folder.keys() - {"MONDO"}:
            layer = knowtator(f"{name}.txt", text, *[("Rods", "CL:0000604")] * (folder == "CL"))
            for variant in (folder, f"{folder}+extensions"):
                files[f"concept-annotation/{folder}/{variant}/knowtator/{name}.txt.knowtator.xml"] = layer
        files[f"concept-annotation/MONDO/MONDO_without_genotype_annotations/knowtator-2/{name}.xml"] = (
            f'<knowtator-project><document id="{name}" text-file="{name}.txt"/></knowtator-project>'
        )
    return [zipped({f"CRAFT-master/{name}": content for name, content in files.items()})]


def jnlpba():
    files = {"jnlpba-master/conversion/MUID-PMID-map.txt": "91\t1\n92\t2\n"}
    for name in ("train/91", "test/92-2"):
        files |= brat(f"jnlpba-master/standoff/{name}", "ZQ binds.", "ZQ", "protein")
    return [zipped(files)]


def ncbi_disease():
    return [
        zipped({f"NCBI{word}set_corpus.txt": pubtator({number: "[Gout|Modifier|D006073]"})})
        for number, word in enumerate(("train", "develop", "test"), 1)
    ]


def nlm_chem():
    mentions = ("Zinc", CHEMICAL), ("lead", {"type": "OTHER"}), INDEXING
    return [tarred(collections("BC7T2-NLMChem-corpus-{}.BioC.xml", "train dev test", *mentions))]


PUBLISHED = {
    "anatem": (anatem, ["1", "PMC2", "3"], "Organ", None),
    "bc5cdr": (bc5cdr, ["1", "2", "3"], "Chemical", "MESH:D015032"),
    "celllink": (celllink, [None, None], "cell_hetero", "CL:0000001"),
    "chemdner": (chemdner, ["1", "2", "3"], "Chemical", None),
    "craft": (craft, ["1", "2", "3"], "cell_type", "CL:0000604"),
    "jnlpba": (jnlpba, ["1", "2"], "protein", None),
    "ncbi-disease": (ncbi_disease, ["1", "2", "3"], "Disease", "MESH:D006073"),
    "nlm-chem": (nlm_chem, ["PMC1", "PMC2", "PMC3"], "Chemical", "MESH:D015032"),
}


@pytest.fixture
def publish(server, monkeypatch):
    """Serves these bodies at the recipe's paths, and has it expect one document in each split."""

    def serve(name, bodies):
        recipe = load_recipe(name)
        paths = [urlsplit(url).path for url in recipe.downloads]
        server.answers = {path: [body] for path, body in zip(paths, bodies, strict=True)}
        changes = {
            "downloads": [server.url + path for path in paths],
            "documents": len(recipe.splits),
            "split_documents": dict.fromkeys(recipe.split_documents, 1),
            "annotations": len(recipe.splits),
            "split_annotations": dict.fromkeys(recipe.split_annotations, 1),
        }
        monkeypatch.setattr(_corpus_entries, "load_recipe", lambda _: recipe.model_copy(update=changes))
        return changes["downloads"]

    return serve


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_download_in_the_published_layout(name, publish):
    bodies, articles, label, identifier = PUBLISHED[name]
    publish(name, bodies())
    cli("ingest", "corpus", name)
    splits = load_recipe(name).splits
    sql = (
        "select split, coalesce(pmid, pmcid) from raw.documents natural join raw.splits order by split_order"
    )
    assert rows(sql) == list(zip(splits, articles, strict=True))
    assert rows("select kind from raw.findings where severity <> 'info'") == []
    assert rows("select min(identifier) from raw.link_identifiers") == [(identifier,)]
    quick_build("warehouse.duckdb", "annotations")
    assert rows("select label, count(*) from annotations group by label") == [(label, len(splits))]


def test_bioid_takes_labels_from_prefixes_and_splits_from_articles(publish):
    publish("bioid", bioid())
    cli("ingest", "corpus", "bioid")
    assert ids_by_split() == {"train": ["1 Figure_1-A"], "dev": ["2 Figure_1-A"]}
    assert dict(rows("select mention, label from raw.annotations where is_aligned")) == {
        "β-actin": "gene",
        "HeLa": "cell_line",
        "liver": "anatomy",
        "mice": "species",
        "nuclei": "GO term",
        "foam": "cell_type",
        "dye": "chemical",
        "zq1": "gene",
    }
    assert rows("select link from raw.annotations where mention = 'liver'") == [("UBERON:0002107",)]
    assert rows("select count(*) from raw.findings where kind = 'no_label_for_prefix'") == [(1,)]


@pytest.mark.parametrize(
    ("name", "bodies", "said"),
    [
        ("bioid", bioid, "The corpus has 8 annotations, but 2 were published"),
        (
            "ncbi-disease",
            lambda: [*ncbi_disease()[:2], zipped({"NCBItestset_corpus.txt": pubtator({3: "Gout"})})],
            "The split test has 0 annotations, but 1 were published",
        ),
    ],
)
def test_another_number_of_annotations_loads_with_a_warning(publish, name, bodies, said):
    publish(name, bodies())
    assert said in cli("ingest", "corpus", name).err
    assert rows("select severity from raw.findings where kind = 'annotation_count'") == [("warning",)]


def test_a_second_ingest_asks_the_server_for_nothing(publish, server):
    publish("craft", craft())
    cli("ingest", "corpus", "craft")
    assert "unchanged" in cli("ingest", "corpus", "craft").err
    assert "read as" in cli("ingest", "corpus", "copy", "--recipe", "craft").err
    assert len(server.requests) == 1
    assert rows("select distinct alias, pmcid from raw.documents where pmid = '2'") == [("J 2.nxml", "PMC72")]
    assert rows("select count(*) from raw.input_files where file not like 'master.zip/%'") == [(0,)]


TRAIN, DEV = (f"splits/NLM-CellLink-corpus-{word}.xml" for word in ("train", "val"))
ONE, TWO = bioc(bioc_document("a", "One.")), bioc(bioc_document("b", "Two."), bioc_document("c", "Three."))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (zipped({TRAIN: TWO, DEV: ONE}), "The split train has 2 documents, but 1 were published"),
        (zipped({DEV: ONE}), "The split train is missing"),
        (zipped({"other.xml": ONE}), "holds none of the files"),
        (zipped({TRAIN: ONE[:-5], DEV: ONE}), "cut off"),
        (zipped({TRAIN: ONE, DEV: ONE})[:-30], "cut off"),
        (zipped({TRAIN: ONE, DEV: ONE, "../x": ""}), "points outside"),
        (b"<html><body>Moved</body></html>", "web page"),
        (404, "--from"),
    ],
    ids=["count", "split", "files", "cut file", "cut archive", "member", "page", "404"],
)
def test_a_wrong_download_is_refused_and_not_kept(publish, body, cause, tmp_path):
    (url,) = publish("celllink", [body])
    assert cause in cli("ingest", "corpus", "celllink", status=2).err
    assert not is_cached(url)
    assert not (tmp_path / "warehouse.duckdb").exists()


def test_a_mistake_in_own_splits_does_not_cost_the_download(publish):
    (url,) = publish("celllink", celllink())
    write({"s.csv": "split,document_id\ntest,nobody\n"})
    cli("ingest", "corpus", "celllink", "--splits", "s.csv", status=2)
    assert is_cached(url)


def test_a_local_copy_that_differs_loads_with_warnings():
    write({"copy/data.zip": zipped({DEV: TWO})})
    notice = cli("ingest", "corpus", "celllink", "--from", "copy").err
    assert "The split train is missing" in notice
    assert "The split dev has 2 documents, but 501 were published" in notice
    assert "No public test split" in notice
    assert ids_by_split() == {"dev": ["b", "c"]}
    write({f"copy/{DEV}": TWO})
    assert "second copy" in cli("ingest", "corpus", "celllink", "--from", "copy", status=2).err


def test_own_splits_go_over_the_published_lists():
    write(
        {
            "c.zip": craft()[0],
            "s.csv": "split,document_id,original_split\ntest,1,train\ntrain,2,dev\n,3,test\n",
        }
    )
    cli("ingest", "corpus", "craft", "--from", "c.zip", "--splits", "s.csv")
    assert rows("select document_id, split, original_split from raw.documents order by 1") == [
        ("1", "test", "train"),
        ("2", "train", "dev"),
    ]


def test_the_catalogue_is_whole():
    listed = cli("catalogue", "--format", "json").json
    assert [row["name"] for row in listed] == sorted([*PUBLISHED, "bioid"])
    assert all(name in cli("catalogue").out for name in recipe_names())
    for recipe in map(load_recipe, recipe_names()):
        assert sum(recipe.split_documents.values()) in (0, recipe.documents)
        assert sum(recipe.split_annotations.values()) in (0, recipe.annotations)
        assert all(url.startswith("https://") for url in recipe.downloads)
