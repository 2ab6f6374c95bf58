"""Each format gives the same terms, and a bad file a clear refusal."""

import gzip
import json

import pytest
from hypothesis import given, strategies as st

from corpusdx_ingest._ids.identifiers import normalize_identifier
from corpusdx_ingest._terminology.curies import curie
from support import cli
from support.loading import rows, write
from support.terminologies import (
    DESCRIPTORS,
    JARS,
    PURL,
    SUPPLEMENTARY,
    descriptors,
    obo,
    obographs,
    owl,
    rdf,
    supplementary,
)


def load(content, *options, status=0):
    write({"input": content})
    return cli("ingest", "terminology", "t", "input", *options, status=status)


def stored(columns, table):
    return rows(f"select distinct {columns} from raw.{table} order by all")


@pytest.mark.parametrize(
    "encode", [str.encode, lambda t: gzip.compress(t.replace("\n", "\r\n").encode("utf-16"))]
)
@pytest.mark.parametrize("spell", [obo, owl, obographs])
def test_every_format_gives_the_same_ontology(spell, encode):
    load(encode(spell(JARS)))
    assert stored("identifier, name, depth, is_obsolete", "concepts") == [
        ("JAR:1", "ailment", 1, False),
        ("JAR:2", "lid ailment", 2, False),
        ("JAR:3", "rim ailment", 2, False),
        ("JAR:4", "Möller's chip", 3, False),
        ("JAR:5", "base ailment", 2, False),
        ("JAR:6", "old chip", None, True),
        ("JAR:7", "vapours", None, True),
    ]
    assert stored("identifier, status, concept, weight", "concept_redirects") == [
        ("JAR:40", "alternative", "JAR:4", 1),
        ("JAR:6", "replaced", "JAR:4", 1),
        ("JAR:7", "obsolete", None, 1),
        ("MESH:D900001", "cross_reference", "JAR:2", 0.5),
        ("MESH:D900001", "cross_reference", "JAR:3", 0.5),
        ("OMIM:900002", "cross_reference", "JAR:3", 1),
    ]
    assert stored("identifier, synonym", "concept_synonyms") == [("JAR:4", "nick")]
    assert stored("prefix, release", "terminologies") == [("JAR", "2026-02-03")]
    assert stored("kind, file, message[:25]", "findings") == [
        ("undefined_parent", "input", "ELSE:9, a parent of JAR:1")
    ]


@pytest.mark.parametrize("spell", [obo, owl, obographs])
def test_a_cycle_is_a_finding_and_stays_joined_to_its_root(spell):
    load(spell({"J:9": {}, "J:5": {"is_a": "J:9 J:1"}, "J:1": {"is_a": "J:5"}}))
    assert stored("identifier, depth", "concepts") == [("J:1", 3), ("J:5", 2), ("J:9", 1)]
    assert stored("kind, severity, message[:12]", "findings") == [("cycle", "error", "J:5 is_a J:1")]


@pytest.mark.parametrize("spell", [owl, obographs])
def test_the_stub_that_owl_keeps_for_a_merged_identifier_is_no_term(spell):
    load(
        spell({"J:1": {"name": "jar", "alt_id": "J:2"}, "J:2": {"is_obsolete": "true", "replaced_by": "J:1"}})
    )
    assert stored("identifier", "concepts") == [("J:1",)]
    assert stored("identifier, status", "concept_redirects") == [("J:2", "alternative")]


def test_chains_of_successors_end_at_live_terms():
    gone = {"name": "gone", "is_obsolete": "true"}
    terms = {
        "J:1": {"alt_id": "J:2"},
        "J:2": {"is_a": "J:30"},
        "J:3": {**gone, "replaced_by": "J:4", "alt_id": "J:30"},
        "J:4": {**gone, "replaced_by": "J:1"},
        "J:5": {**gone, "replaced_by": "J:1 J:2 ELSE:1"},
        "J:6": {**gone, "replaced_by": "J:7"},
        "J:7": {**gone, "replaced_by": "J:6", "consider": "J:1"},
    }
    load(obo(terms))
    assert stored("identifier, status, concept, weight", "concept_redirects") == [
        ("J:3", "replaced", "J:1", 1),
        ("J:30", "alternative", "J:1", 1),
        ("J:4", "replaced", "J:1", 1),
        ("J:5", "replaced", "J:1", 0.5),
        ("J:5", "replaced", "J:2", 0.5),
        ("J:6", "obsolete", None, 1),
        ("J:7", "obsolete", None, 1),
    ]
    assert stored("identifier, parent", "concept_parents") == [("J:2", "J:1")]
    assert stored("kind", "findings") == [("ambiguous_alt_id",), ("undefined_successor",)]


def test_an_is_a_that_holds_only_in_some_context_is_no_parent():
    text = obo({"J:1": {}, "J:2": {"is_a": "J:1"}, "J:3": {}}) + (
        'is_a: J:1 {gci_relation="part_of", gci_filler="NCBITaxon:1"} ! jar\n'
        'is_a: J:2 {source="no gci_filler"} ! lid\n'
    )
    load(text)
    assert stored("identifier, parent", "concept_parents") == [("J:2", "J:1"), ("J:3", "J:2")]
    assert stored("depth", "concepts where identifier = 'J:3'") == [(3,)]


def test_loose_obo_costs_no_term_and_no_edge():
    text = r"""date: 11:30:2021 10:00
import: other.obo
! [Term]
[Term] ! the root
id: Jar:1
name: N-\{2-oxo\} wax\! {source="a {b}"} ! comment
def: "Wax, à l'ancienne." [Shelf Book:p 3, URL:http\://example.org/x y]
no tag here
[Term]
  id: JAR:2
name: tris{wax}, bis{oil} {2+}
is_a: JAR:1{source="x"}
synonym: "5"-wax" RELATED [Shelf:]
exact_synonym: "the \"old\" wax" []
xref: SHELF LIST:1-2 "place"
xref: see (ELSE:7)
xref: http://example.org/Group\:Wax
xref: MSH:D900001 "wax" {source="x"}
[Typedef]
id: part_of
is_a: overlaps
"""
    load(text.encode() + b"comment: a stray \xe9\n")
    assert stored("identifier, name, depth", "concepts") == [
        ("JAR:1", "N-{2-oxo} wax!", 1),
        ("JAR:2", "tris{wax}, bis{oil} {2+}", 2),
    ]
    assert stored("synonym", "concept_synonyms") == [('5"-wax',), ('the "old" wax',)]
    assert stored("identifier, concept", "concept_redirects") == [("MESH:D900001", "JAR:2")]
    assert stored("release", "terminologies") == [("2021",)]
    assert stored("kind, line", "findings") == [("mixed_encoding", 22)]


def test_rdf_in_its_other_shapes():
    body = """<owl:Class rdf:about="&obo;J_2">
      <rdfs:label xml:lang="de">Deckel</rdfs:label><rdfs:label xml:lang="en">lid</rdfs:label>
      <rdfs:subClassOf><owl:Class rdf:about="&obo;J_1" rdfs:label="jar"/></rdfs:subClassOf>
      <rdfs:subClassOf><owl:Restriction><owl:someValuesFrom rdf:resource="&obo;J_3"/></owl:Restriction>
      </rdfs:subClassOf><o:hasDbXref>SHELF LIST:1</o:hasDbXref></owl:Class>
    <rdf:Description rdf:about="&obo;J_3"><rdfs:subClassOf rdf:resource="&obo;J_2"/></rdf:Description>
    <rdf:Description rdf:about="&obo;J_3"><rdf:type rdf:resource="http://www.w3.org/2002/07/owl#Class"/>
    </rdf:Description>
    <owl:Class rdf:about="&obo;J_1"><rdfs:subClassOf rdf:resource="http://www.w3.org/2002/07/owl#Thing"/>
    </owl:Class>
    <owl:Ontology rdf:about="&obo;x"><owl:imports rdf:resource="file:missing.owl"/></owl:Ontology>"""
    load(rdf(body, prolog=f'<!DOCTYPE rdf:RDF [<!ENTITY obo "{PURL}">]>\n'))
    assert stored("identifier, name, depth", "concepts") == [
        ("J:1", "jar", 1),
        ("J:2", "lid", 2),
        ("J:3", None, 3),
    ]
    assert stored("kind", "findings") == []


def test_json_with_a_loose_cross_reference_an_odd_date_and_a_second_graph():
    document = json.loads(obographs({"J:1": {"name": "jar", "xref": "MESH:D900001"}, "J:2": {"is_a": "J:1"}}))
    first, second = document["graphs"][0]["nodes"]
    first["meta"]["xrefs"].append({"val": "SHELF LIST:1"})
    first["meta"]["basicPropertyValues"].append({"pred": "http://purl.org/dc/terms/date", "val": "in May"})
    first["type"] = "Class "
    del second["type"]
    document["graphs"].append(
        {"nodes": [{"id": first["id"], "type": "CLASS"}, {"id": "J:8", "type": "PROPERTY"}]}
    )
    load(json.dumps(document))
    assert stored("identifier, name, depth", "concepts") == [("J:1", "jar", 1), ("J:2", None, 2)]
    assert stored("identifier", "concept_redirects") == [("MESH:D900001",)]


MESH = descriptors(DESCRIPTORS)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "input: is empty"),
        ("id,name\n1,jar\n", "input: is not MeSH XML"),
        ("@prefix owl: <x> .\n", "only as RDF/XML"),
        ("format-version: 1.2\n", "holds no term"),
        ("[Term]\nid: J:1\n[Term]\nname: x\n", "line 3: this [Term] has no `id:`"),
        ("[Term]\nid: J:1\n\nid: J:2\n", "line 1: this [Term] has several ids"),
        ("[Term]\nid: J:1\nis_a J:2\n", "line 3: a colon is missing"),
        ("[Term]\nid: J:1\nis_obsolete: maybe\n", "neither true nor false"),
        ('{"graphs": []}', "holds no term"),
        ('{"graphs": [{"nodes": [{"id": "J:1", "type": "CLAS"}]}]}', "line 1: this node's type, 'CLAS'"),
        ('{"graphs": [{"nodes": [\n{"type": "CLASS"}]}]}', "line 2: this entry of `nodes` has no 'id'"),
        ('{"graphs": [{"nodes": [\n\n{"id": ', "line 3: not valid JSON"),
        ('{"graphs": ' + "[" * 5000, "nested more than"),
        (rdf("<owl:Class>"), "line 7: not well-formed XML"),
        (rdf("", prolog='<!DOCTYPE a [<!ENTITY x SYSTEM "input">]>'), "line 2: declares an XML entity"),
        (rdf("", prolog='<!DOCTYPE a [<!ENTITY x "a"><!ENTITY y "&x;&x;">]>'), "declares an XML entity"),
        (MESH[:-30], "not well-formed XML, or cut off"),
        (MESH.replace("C02<", "C2<"), "line 11: D900002 has the tree number 'C2'"),
        (MESH.replace("<DescriptorUI>D900001</DescriptorUI>", ""), "line 4: a DescriptorRecord needs"),
        (MESH.replace("D900002", "D900001"), "line 11: MESH:D900001 is defined in input, line 4"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_is_refused(content, said, tmp_path, capfd):
    assert said in load(content, status=2).err
    assert not (tmp_path / "warehouse.duckdb").exists()
    assert capfd.readouterr().err == ""


def test_mesh_reads_a_record_and_not_those_that_it_speaks_of():
    write({"m/a.xml": MESH, "m/b.xml": supplementary(SUPPLEMENTARY), "m/README": "MeSH, invented."})
    cli("ingest", "terminology", "mesh", "m")
    assert rows("select name, depth, placement, categories, line from raw.concepts order by identifier")[
        :5
    ] == [
        ("Möller chip", 1, "MESH:D900002|MESH:D900003|MESH:D900004", "CF", 4),
        ("gloom", 1, "MESH:D900004", "F", 11),
        ("Lid Ailments", 1, "C01", "C", 4),
        ("Rim & Neck Ailments", 1, "C02", "C", 11),
        ("Chip", 2, "C01.100.200|C01.300.100|C02.100.100|F01.100", "CF", 18),
    ]
    assert stored("synonym", "concept_synonyms where identifier = 'MESH:C900002'") == [("gloom NOS",)]
    assert stored("release, concepts", "terminologies") == [("2031", 9)]
    assert stored("kind, file", "findings") == [("skipped_file", "m/README")]


@given(
    st.sampled_from(["CL", "cl", "Gene", "MSH", "rs", "NCBITaxon", "CL_EXT", "cell", "http", "9", "", "é"]),
    st.text("019aD:_ ²", max_size=6),
)
def test_the_quick_spelling_of_an_identifier_is_that_of_the_corpora(prefix, accession):
    assert curie(f"{prefix}:{accession}") == normalize_identifier(f"{prefix}:{accession}")


@pytest.mark.parametrize("above", ["// from the wiki", "```json"])
def test_what_stands_above_json_is_named_as_the_cause(above):
    assert "remove any comment or code fence" in load(f"{above}\n{obographs(JARS)}", status=2).err
