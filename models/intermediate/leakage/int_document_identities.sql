-- One row per document: what its ids prove. Documents of one `identity` are the same document.
with documents as (

    select * from {{ ref('int_documents') }}

),

metadata as (

    select member as document_key, pmid from {{ ref('int_article_keys') }}

),

numbers as (

    select * from {{ ref('int_document_numbers') }}

),

parsed as (

    select
        *,
        cast(nullif(regexp_extract(document_id, '^[^0-9]*([0-9]{1,18})$', 1), '') as bigint) as ordinal,
        regexp_extract(document_id, '^[^0-9]*', 0) as stem,
        regexp_extract(lower(document_id), '^(pmid|pmcid|pmc|pubmed)?[-_: ]*0*([0-9]+)', 2) as leading_number,
        regexp_extract(document_id, '^[^0-9]*[0-9]+(.*)', 1) <> '' as has_suffix
    from documents

),

-- A split whose ids run 1, 2, 3 or doc0, doc1, doc2 without a gap.
counting_splits as (

    select corpus, split, stem
    from parsed
    where has_own_id and ordinal is not null
    group by corpus, split, stem
    having min(ordinal) <= 1 and count(*) > 1 and count(distinct ordinal) = max(ordinal) - min(ordinal) + 1

),

restarts as (

    select corpus, split, stem, count(*) over (partition by corpus, stem) > 1 as is_restart
    from counting_splits

),

judged as (

    select
        parsed.*,
        numbers.looks_like_pmid,
        coalesce(restarts.is_restart, false) as is_restart,
        coalesce(metadata.pmid, parsed.pmid) as stated_pmid,
        coalesce(
            numbers.number_kind in ('doubtful', 'row_number')
            and parsed.pmcid is null
            and parsed.doi is null
            and coalesce(metadata.pmid, parsed.pmid, parsed.leading_number) = parsed.leading_number,
            false
        ) as is_doubtful
    from parsed
    left join metadata on parsed.document_key = metadata.document_key
    left join numbers on parsed.document_key = numbers.document_key
    left join restarts
        on
            parsed.corpus = restarts.corpus
            and parsed.split = restarts.split
            and parsed.stem = restarts.stem
            and parsed.ordinal is not null

),

stated as (

    select
        *,
        case
            when is_doubtful then null
            when stated_pmid is not null then stated_pmid
            when pmcid is null and doi is null and looks_like_pmid then leading_number
        end as own_pmid
    from judged

),

-- A document that gives two ids of its article joins those that give only one of them.
by_pmcid as (

    select pmcid, min(own_pmid) as pmid
    from stated
    where pmcid is not null
    group by pmcid

),

by_doi as (

    select stated.doi, min(coalesce(stated.own_pmid, by_pmcid.pmid)) as pmid, min(stated.pmcid) as pmcid
    from stated
    left join by_pmcid on stated.pmcid = by_pmcid.pmcid
    where stated.doi is not null
    group by stated.doi

),

pmcids_by_doi as (

    select stated.pmcid, min(by_doi.pmid) as pmid
    from stated
    inner join by_doi on stated.doi = by_doi.doi
    where stated.pmcid is not null
    group by stated.pmcid

),

resolved as (

    select
        stated.*,
        coalesce(stated.own_pmid, by_pmcid.pmid, by_doi.pmid, pmcids_by_doi.pmid) as resolved_pmid,
        coalesce(stated.pmcid, by_doi.pmcid, stated.doi) as other_id,
        coalesce(
            stated.has_own_id and stated.leading_number in (stated.own_pmid, substr(stated.pmcid, 4)), false
        ) as names_article
    from stated
    left join by_pmcid on stated.pmcid = by_pmcid.pmcid
    left join by_doi on stated.doi = by_doi.doi
    left join pmcids_by_doi on stated.pmcid = pmcids_by_doi.pmcid

),

articles as (

    select
        document_key,
        corpus,
        text_hash,
        is_sentence,
        is_restart,
        names_article,
        has_suffix,
        resolved_pmid as pmid,
        case when is_doubtful then leading_number end as doubtful_pmid,
        coalesce(resolved_pmid, other_id) as article,
        case
            when not has_own_id then cast(document_key as string)
            when is_restart then split || '/' || document_id
            else '/' || document_id
        end as local_id
    from resolved

),

divided_articles as (

    select corpus, article
    from articles
    where article is not null
    group by corpus, article
    having min(text_hash) <> max(text_hash)

),

-- A document stands for its whole article if it has the article's id, or is the corpus's only text of it.
wholes as (

    select
        articles.*,
        case
            when articles.is_sentence then null
            when articles.names_article then case when not articles.has_suffix then articles.article end
            when divided_articles.article is null then articles.article
        end as whole_article
    from articles
    left join divided_articles
        on articles.corpus = divided_articles.corpus and articles.article = divided_articles.article

)

select
    document_key,
    pmid,
    doubtful_pmid,
    is_restart,
    article,
    coalesce(
        'article ' || min(whole_article) over (partition by corpus, local_id),
        'local ' || corpus || '/' || local_id
    ) as identity
from wholes
