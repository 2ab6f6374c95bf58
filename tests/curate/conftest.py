import pytest

import corpusdx
from support import pubtator, quick_build
from support.loading import write

GOUT = "[gout|Disease|TOY:1]"
MINE = {
    "train": {
        "007": f"On {GOUT} in cooks\nThe {GOUT} eased. Acute [gout|Disease|TOY:2] and {GOUT} came back.",
        "1E5": f"Much {GOUT} at sea\nNo sailor had {GOUT}, but gout was feared by all of them.",
        "12345678901234567890": f"=SUM(1) {GOUT}\nA [gout|Chemical|TOY:1] of the β-toe; “{GOUT}”, it said.",
    },
    "test": {
        "SEPT2": f"Late {GOUT}\nMillers' {GOUT} and [gout|Disease|TOY:2] waned, as did [hay itc|Disease]h."
    },
}
SHIFTED = {
    split: {f"{split}{n}": f"[ague{n}|Disease] {split}\n[{split}{n}|{label}]" for n in range(20)}
    for split, label in (("train", "Disease"), ("test", "Chemical"))
}
BARE = {"pool": {"n1": "Gout at sea\nSea ague and gout."}}
TOY = "format-version: 1.2\n" + "".join(
    f"\n[Term]\nid: TOY:{number}\nname: {name}\n" + "is_a: TOY:0\n" * bool(number)
    for number, name in enumerate(["ailment", "gout", "miller's knee", "hay itch", "sea ague"])
)


@pytest.fixture(scope="session")
def curated(tmp_path_factory):
    """A built warehouse. The files of each corpus are in a folder beside it."""
    folder = tmp_path_factory.mktemp("curated")
    warehouse = folder / "warehouse.duckdb"
    for corpus, splits in {"mine": MINE, "shifted": SHIFTED, "bare": BARE}.items():
        write({f"{split}.pubtator": pubtator(own) for split, own in splits.items()}, folder / corpus)
        corpusdx.ingest_corpus(corpus, folder / corpus, warehouse=warehouse)
    write({"toy.obo": TOY}, folder)
    corpusdx.ingest_terminology("toy", folder / "toy.obo", warehouse=warehouse)
    return quick_build(warehouse)
