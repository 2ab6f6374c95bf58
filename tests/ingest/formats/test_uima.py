import io
import zipfile

import pytest

from ingest.formats.staged import load_files, refused

HEAD = (
    '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" '
    'xmlns:custom="http:///webanno/custom.ecore" '
    'xmlns:t5="http:///de/tudarmstadt/ukp/dkpro/core/api/segmentation/type.ecore" '
    'xmlns:pos="http:///de/tudarmstadt/ukp/dkpro/core/api/lexmorph/type/pos.ecore">\n'
)
TEXT = "😊 Zinc eased hay fever."
GOUT = "http://purl.obolibrary.org/obo/HP_0003193"


def xmi(*elements, text=TEXT, version="1.0"):
    body = "".join(f'<{element} sofa="1"/>\n' for element in elements)
    sofa = f'<cas:Sofa xmi:id="1" sofaID="_InitialView" sofaString="{text}"/>'
    return f'<?xml version="{version}" encoding="UTF-8"?>{HEAD}{body}{sofa}</xmi:XMI>'


def tsv(header, *cells):
    tokens = [
        ("0-2", "😊"),
        ("3-7", "Zinc"),
        ("8-13", "eased"),
        ("14-17", "hay"),
        ("18-23", "fever"),
        ("23-24", "."),
    ]
    rows = (
        f"1-{n}\t{at}\t{word}\t{more}\t\n"
        for n, ((at, word), more) in enumerate(zip(tokens, cells, strict=True), 1)
    )
    return f"#FORMAT=WebAnno TSV 3.3\n{header}\n\n\n#Text={TEXT}\n{''.join(rows)}"


OWN_LAYERS = {
    "a.xmi": xmi(
        't5:Sentence begin="0" end="24"',
        'pos:POS begin="3" end="7" PosValue="NN"',
        'custom:Arznei begin="3" end="7"',
        f'custom:Befund begin="14" end="23" verneint="false" Art="Allergie" Begriff="{GOUT}"',
        'custom:Wirkt begin="14" end="23" Governor="4" Dependent="5"',
    ),
    "a.tsv": tsv(
        "#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue\n#T_SP=webanno.custom.Arznei|\n"
        "#T_SP=webanno.custom.Befund|verneint|Art|Begriff\n#T_RL=webanno.custom.Wirkt|BT_webanno.custom.Befund",
        *("_\t_\t_\t_\t_\t_", "NN\t*\t_\t_\t_\t_", "_\t_\t_\t_\t_\t_"),
        *[f"_\t_\tfalse[1]\tAllergie[1]\t{GOUT}[1]\t_".replace("HP_", "HP\\_")] * 2,
        "_\t_\t_\t_\t_\t_",
    ),
}


@pytest.mark.parametrize("name", OWN_LAYERS)
def test_a_projects_own_layers_and_features(name):
    files = {name: OWN_LAYERS[name]}
    loaded = load_files(files)
    assert loaded.mentions == [("Zinc", "Arznei"), ("hay fever", "Allergie", "HP:0003193")]
    assert (loaded.column("text"), loaded.column("sentences"), loaded.problems) == ([TEXT], [1], [])
    for choice in ("Arznei, Befund are all read", "`Art` and identifiers from `Begriff`", "POS is not read"):
        assert choice in loaded.said
    assert load_files(files, layer="POS").mentions == [("Zinc", "NN")]
    assert load_files(files, layer="Befund", fields={"label": "verneint"}).mentions[0][:2] == (
        "hay fever",
        "false",
    )


def test_xml_1_1_may_have_control_characters():
    loaded = load_files(
        {"a.xmi": xmi('custom:Drug begin="4" end="8"', text="&#12;&#13;&#10;&#x1;Zinc", version="1.1")}
    )
    assert (loaded.column("text"), loaded.mentions) == (["\f\r\n\x01Zinc"], [("Zinc", "Drug")])


def test_stacked_escaped_and_partial_annotations():
    content = tsv("#T_SP=webanno.custom.Span|value", "_", r"a\|b|c\[1\]", "_", "X[1]|Y[2]", "X[1]", "_")
    content = content.replace("1-6\t", "1-5.1\t18-21\tfev\tY[2]\t\n1-6\t")
    expected = [("Zinc", "a|b"), ("Zinc", "c[1]"), ("hay fev", "Y"), ("hay fever", "X")]
    assert load_files({"a.tsv": content.replace("\n", "\r\n")}).mentions == expected


def test_slots_are_no_labels():
    header = (
        "#T_SP=webanno.custom.Event|ROLE_webanno.custom.Event:args_webanno.custom.L|webanno.custom.Span|kind"
    )
    cells = ["_\t_\t_"] * 6
    cells[2] = "agent;theme\t1-2;1-4[3]\tRelief"
    assert load_files({"a.tsv": tsv(header, *cells)}).mentions == [("eased", "Relief")]


def zipped(name, content):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
        archive.writestr("TypeSystem.xml", "<typeSystemDescription><types/></typeSystemDescription>")
    return stream.getvalue()


def test_a_projects_export_gives_one_version_of_each_document():
    versions = {"annotation/one.txt": ("ann", "bob", "INITIAL_CAS"), "curation/one.txt": ("CURATION_USER",)}
    versions |= {"annotation/two.txt": ("bob", "INITIAL_CAS"), "annotation/three.txt": ("INITIAL_CAS",)}
    files = {
        f"{place}/{user}.zip": zipped(
            f"{user}.xmi", xmi(f'custom:Span begin="3" end="7" value="{user}"', text=TEXT + place[-7:])
        )
        for place, users in versions.items()
        for user in users
    }
    loaded = load_files({**files, "source/one.txt": TEXT})
    assert (loaded.column("document_id"), loaded.mentions) == (
        ["two", "one"],
        [("Zinc", "bob"), ("Zinc", "CURATION_USER")],
    )
    assert "--reader annotator=NAME" in loaded.said and "left out: 1." in loaded.said
    assert load_files(files, annotator="ann").mentions == [("Zinc", "ann")]
    assert "The annotators are CURATION_USER, ann, bob" in refused(files, annotator="eve")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xmi", OWN_LAYERS["a.xmi"][:-30], "cut off"),
        ("a.xmi", xmi('custom:Drug begin="x" end="8"'), "line 2: `begin` must be a whole number"),
        ("a.xmi", f"{HEAD}</xmi:XMI>", "has no text"),
        ("a.tsv", OWN_LAYERS["a.tsv"][:-12], "cut off"),
        (
            "a.tsv",
            OWN_LAYERS["a.tsv"].replace("\teased", "\tcured"),
            "line 11: the token 'cured' is not in its",
        ),
        ("a.tsv", OWN_LAYERS["a.tsv"] * 2, "a second document"),
    ],
)
def test_refusals(name, content, cause):
    assert cause in refused({name: content})
