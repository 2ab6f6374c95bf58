"""Invented records in the formats of NLM, and a warehouse to load them into."""

from pathlib import Path
from xml.sax.saxutils import escape

import duckdb

import corpusdx
from support import cli, pubtator, quick_build


def tag(name, text, attributes=""):
    return "" if text is None else f"<{name}{attributes and ' '}{attributes}>{text}</{name}>"


def citation(
    pmid, year=2001, journal="Jar Studies", *, nlm_id="0099001", issn=None, short=None, headings=(),
    date=None, version=1, revised=2023, doi=None, pmcid=None, title="On jars.", more="",
):  # fmt: skip
    names = "".join(
        f'<MeshHeading><DescriptorName UI="{ui}">{name}</DescriptorName>'
        '<QualifierName UI="Q000001">lids</QualifierName></MeshHeading>'
        for ui, name in ((one, "x") if isinstance(one, str) else one for one in headings)
    )
    return f"""<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID>
<DateRevised><Year>{revised}</Year><Month>1</Month><Day>5</Day></DateRevised>
<Article><Journal>{tag("ISSN", issn)}<JournalIssue><PubDate>{tag("MedlineDate", date) or tag("Year", year)}
</PubDate></JournalIssue><Title>{escape(journal)}</Title></Journal><ArticleTitle>{title}</ArticleTitle></Article>
<MedlineJournalInfo>{tag("MedlineTA", short)}{tag("NlmUniqueID", nlm_id)}</MedlineJournalInfo>
{more}<MeshHeadingList>{names}</MeshHeadingList></MedlineCitation>
<PubmedData><ArticleIdList>{tag("ArticleId", doi, 'IdType="doi"')}{tag("ArticleId", pmcid, 'IdType="pmc"')}
</ArticleIdList><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.9999/cited</ArticleId>
</ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>
"""


def deletion(pmid, version=1):
    return f'<DeleteCitation><PMID Version="{version}">{pmid}</PMID></DeleteCitation>'


def pubmed(*records):
    return f'<?xml version="1.0"?>\n<PubmedArticleSet>\n{"".join(records)}</PubmedArticleSet>\n'


def jats(dates=None, journal="Jar Studies", *, issns=(), short=None, **ids):
    dates = {'pub-type="ppub"': 2002} if dates is None else dates
    return f"""<article><front><journal-meta>{tag("journal-id", short, 'journal-id-type="nlm-ta"')}
<journal-title-group><journal-title>{escape(journal)}</journal-title></journal-title-group>
{"".join(tag("issn", issn) for issn in issns)}</journal-meta><article-meta>
{"".join(tag("article-id", value, f'pub-id-type="{kind}"') for kind, value in ids.items())}
{"".join(tag("pub-date", f"<month>1</month><year>{year}</year>", kind) for kind, year in dates.items())}
<history><date date-type="received"><year>1950</year></date></history></article-meta></front>
<sub-article><front><article-meta><article-id pub-id-type="pmid">999</article-id></article-meta></front>
</sub-article></article>
"""


def serial(nlm_id, title, *headings):
    names = "".join(
        f"<MeshHeading><DescriptorName>{name}</DescriptorName></MeshHeading>" for name in headings
    )
    return f"""<NLMCatalogRecord><NlmUniqueID>{nlm_id}</NlmUniqueID>
<TitleMain><Title>{title}.</Title></TitleMain><MeshHeadingList>{names}</MeshHeadingList>
<ISSN ValidYN="N">0000-0019</ISSN></NLMCatalogRecord>
"""


def catalog(*records):
    return f"<NLMCatalogRecordSet>\n{''.join(records)}</NLMCatalogRecordSet>\n"


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def load(**files):
    """Each keyword is a file's name, without `.xml` or `.csv`."""
    names = [save(name + (".xml" if text[0] == "<" else ".csv"), text) for name, text in files.items()]
    return cli("ingest", "metadata", *names)


def load_corpus(ids, *options, name="jars"):
    file = save(f"{name}.pubtator", pubtator([(one, f"Text {one}.") for one in ids]))
    cli("ingest", "corpus", name, file, *options)


def load_mesh(descriptors):
    """From {id: (name, tree numbers, entry terms...)}."""
    records = "".join(
        f"<DescriptorRecord>{tag('DescriptorUI', ui)}<DescriptorName>{tag('String', name)}</DescriptorName>"
        f"<TreeNumberList>{''.join(tag('TreeNumber', number) for number in numbers)}</TreeNumberList>"
        "<ConceptList><Concept><TermList>"
        f"{''.join(tag('Term', tag('String', term)) for term in terms)}"
        "</TermList></Concept></ConceptList></DescriptorRecord>\n"
        for ui, (name, numbers, *terms) in descriptors.items()
    )
    corpusdx.ingest_terminology("mesh", [save("desc.xml", tag("DescriptorRecordSet", records))])


def rows(sql, *marts, warehouse="warehouse.duckdb", **options):
    """The rows of a query, after building `marts`."""
    if marts:
        quick_build(warehouse, *marts, **options)
    with duckdb.connect(str(warehouse), read_only=True) as con:
        return con.execute(sql).fetchall()
