import pytest
from hypothesis import given, strategies as st

from corpusdx_ingest._formats.options import ReaderOptions
from corpusdx_ingest._ids.identifiers import normalize_identifier
from corpusdx_ingest._ids.links import parse_link


@pytest.mark.parametrize(
    ("canonical", "spellings"),
    {
        "MESH:D006073": [
            "D006073",
            " mesh:d006073 ",
            "MSH:D006073",
            "MESH:MESH:D006073",
            "http://id.nlm.nih.gov/mesh/D006073",
        ],
        "MESH:C000657245": ["C000657245"],
        "UMLS:C0018099": ["C0018099", "UMLS_CUI:C0018099"],
        "OMIM:900001": ["OMIM_900001", "MIM: 900001", "MESH:OMIM:900001"],
        "CL:0000084": ["CL_0000084", "cl:0000084", "http://purl.obolibrary.org/obo/CL_0000084"],
        "UBERON:0002107": ["Uberon:UBERON:0002107", "https://identifiers.org/UBERON:0002107"],
        "NCBIGENE:7001": ["NCBI gene:7001", "NCBIGene:7001", "EntrezGene:7001", "Gene:7001"],
        "NCBITAXON:9606": ["NCBI taxon:9606", "NCBITaxon_9606", "Tax:9606", "Species:9606"],
        "CVCL:K278": ["CVCL_K278", "Cellosaurus:CVCL_K278", "CVCL:k278"],
        "PR:Q9ZQA1-1": ["http://purl.obolibrary.org/obo/PR_Q9ZQA1-1"],
        "DBSNP:rs900": ["rs900", "RS#:900", "dbSNP:rs900"],
        "REFSEQ:NM_000001": ["NM_000001"],
        "PROTEIN:Na+,K+ pump; 2": ["protein:Na+,K+ pump; 2"],
        "ORGANISM:c.elegans": ["organism:c.elegans"],
        "LOCAL:kiln rash": ["kiln rash"],
    }.items(),
)
def test_spellings_of_one_identifier(canonical, spellings):
    for spelling in [canonical, *spellings]:
        assert normalize_identifier(spelling) == canonical
        assert parse_link(spelling, "Thing").link == canonical


@pytest.mark.parametrize("field", ["-1", "-", "MESH:-1", "NIL", "CUI-less", "None", "null", "MESH:-"])
def test_nil(field):
    assert parse_link(field, "Disease") == ("NIL", None, (("NIL", None, True, "single", None),), ())


@pytest.mark.parametrize("field", [None, "", " ", "|", ",;", "MESH:"])
def test_no_link(field):
    assert parse_link(field, "Disease") is None


@pytest.mark.parametrize(
    ("field", "label", "link"),
    [
        ("D000001|D000002", "Disease", "MESH:D000001|MESH:D000002"),
        (" D000001+D000002", "Disease", "MESH:D000001+MESH:D000002"),
        (",7005, 7006;7001", "Gene", "NCBIGENE:7005|NCBIGENE:7006|NCBIGENE:7001"),
        ("OMIM:1,2|D000001", "Gene", "OMIM:1|OMIM:2|MESH:D000001"),
        ("900001", "GeneOrGeneProduct", "NCBIGENE:900001"),
        ("900001", "OrganismTaxon", "NCBITAXON:900001"),
        ("900001", "SpecificDisease", "OMIM:900001"),
        ("900001", "General", "LOCAL:900001"),
        ("7001(Tax:9606)", "Gene", "NCBIGENE:7001"),
        ("HGNC.SYMBOL:UNK|UNK", "Gene", "HGNC.SYMBOL:UNK|NIL"),
        ("*9606", "Species", "NCBITAXON:9606"),
        ("gene:Zq1,2|Uniprot:P00001", "x", '"GENE:Zq1,2"|UNIPROT:P00001'),
        ("gene:Zq1,2", "x", "GENE:Zq1,2"),
        ("c|DEL|40|", "DNAMutation", "TMVAR:c|DEL|40|"),
        ("|INS|1+2_3|A,C;Gene:1;Disease:D000001,D000002;VariantGroup:0", "Variant", "TMVAR:|INS|1+2_3|A,C"),
        (
            "tmVar:p|SUB|G|7|R;HGVS:p.G7R;CorrespondingGene:1;RS#:9",
            "Variant",
            '"TMVAR:p|SUB|G|7|R"|DBSNP:rs9',
        ),
        ("RS#:9;CorrespondingGene:7001", "SNP", "DBSNP:rs9"),
        ("rs9;VariantGroup:0;RS#:9", "SNP", "DBSNP:rs9"),
        ("tmVar:rs9;VariantGroup:0", "SNP", "DBSNP:rs9"),
        ("tmVar:rs9;VariantGroup:0;RS#:9", "SNP", "DBSNP:rs9"),
        ("tmVar:Chr7|1|2|DEL;VariantGroup:0", "Variant", "TMVAR:Chr7|1|2|DEL"),
        ("tmVar:7fs;VariantGroup:0;CorrespondingGene:7001", "Variant", "TMVAR:7fs"),
        ("CVCL_K278;NCBITaxID:9606", "CellLine", "CVCL:K278"),
        ("NCBITaxID:9605;NCBITaxID:9606", "Species", "NCBITAXON:9605|NCBITAXON:9606"),
        ("c.1+2G>A", "Variant", "HGVS:c.1+2G>A"),
    ],
)
def test_fields(field, label, link):
    assert parse_link(field, label).link == link


def test_joins_and_match_types():
    link = parse_link("(skos:exact)CL:1;(skos:related)CL:2,CL:3;-;CL:4+CL:5", "cell")
    assert (link.link, link.concept_link) == ("CL:1|~CL:2,~CL:3|NIL|CL:4+CL:5", "CL:1|~CL:2,~CL:3|CL:4+CL:5")
    assert [(i.identifier, i.resource, i.join_kind, i.match_type) for i in link.identifiers] == [
        ("CL:1", "CL", "separate", "exact"),
        ("CL:2", "CL", "related", "related"),
        ("CL:3", "CL", "related", "related"),
        ("NIL", None, "separate", None),
        ("CL:4", "CL", "intersecting", "exact"),
        ("CL:5", "CL", "intersecting", "exact"),
    ]


@pytest.mark.parametrize(
    ("field", "concept_link"),
    [("A:1|-1", "A:1"), ("A:1|-1+A:2", "A:1|A:2"), ("A:1+-1+A:2", "A:1+A:2"), ("-|-", None)],
)
def test_links_without_nil(field, concept_link):
    assert parse_link(field, "x").concept_link == concept_link


def test_options():
    options = ReaderOptions(
        joiners={"/": "intersecting"}, nil=["TBD"], prefix_by_label={"Drug": "chebi", "*": "own"}
    )
    assert parse_link("1/tbd/MESH:D1", "Drug", options.model_dump()).link == "CHEBI:1+NIL+MESH:D1"
    assert parse_link("1|2", "Gene", options.model_dump()).link == '"OWN:1|2"'


def test_an_identifier_of_no_known_resource_is_a_problem():
    assert [problem.kind for problem in parse_link("12|13", "Thing").problems] == [
        "identifier_without_prefix"
    ]


ITEMS = st.tuples(
    st.sampled_from("/&%"),
    st.booleans(),
    st.sampled_from(
        ["A:1", "A:2", "A:1|A:2", "A:1+A:2", 'A:"1"', "A:1,~A:2", "GENE:a", "GENE:a|A:1", 'GENE:a"|"GENE:a']
    ),
)


@given(st.lists(st.lists(ITEMS, min_size=1, max_size=3), min_size=20, max_size=40))
def test_different_links_are_spelt_differently(links):
    options = {"joiners": {"/": "separate", "&": "intersecting", "%": "related"}}
    fields = {
        "".join(
            f"{sign}(skos:{'related' if is_related else 'exact'}){one}" for sign, is_related, one in items
        )[1:]
        for items in links
    }
    assert len({parse_link(field, "x", options).link for field in fields}) == len(fields)


@given(
    st.lists(st.sampled_from([*'|;,+:~" -_1', "MESH", "D000001", "(skos:related)", "p|SUB", "http://"])).map(
        "".join
    )
)
def test_any_field_gives_clean_identifiers(field):
    link = parse_link(field, "Gene")
    for identifier in link.identifiers if link else ():
        assert identifier.is_nil or identifier.identifier.startswith(f"{identifier.resource}:")
        assert identifier.identifier == identifier.identifier.strip() != f"{identifier.resource}:"


@pytest.mark.parametrize(
    ("field", "identifiers"),
    [
        ("MESH:D006073 MESH:D003693", ["MESH:D006073", "MESH:D003693"]),
        ("D006073/D003693|OMIM:900001", ["MESH:D006073", "MESH:D003693", "OMIM:900001"]),
        ("CL_0000084 / CL_0000236", ["CL:0000084", "CL:0000236"]),
        ("protein:H3 protein:H4", ["PROTEIN:H3 protein:H4"]),
        ("CD4/CD8", ["LOCAL:CD4/CD8"]),
        ("NCBI gene:7001", ["NCBIGENE:7001"]),
    ],
)
def test_a_space_or_slash_joins_only_identifiers_that_name_their_resource(field, identifiers):
    assert [one.identifier for one in parse_link(field, "Thing").identifiers] == identifiers
