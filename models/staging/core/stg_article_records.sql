-- One row per record that stands: of a PMID's PubMed records, the newest that was not deleted.
with records as (

    select * from {{ source('raw_metadata', 'article_records') }}

),

-- A deletion holds unless NLM's file names show that the record came after it.
deletions as (

    select pmid, version, max(coalesce(release, 999999)) as last_release
    from records
    where is_deletion
    group by pmid, version

),

undeleted as (

    select
        records.*,
        row_number() over (
            partition by records.source, records.pmid
            order by
                records.version desc, records.revised desc, records.release desc nulls last,
                records.file desc, records.record_order desc, records.record_key asc
        ) as age
    from records
    left join deletions
        on records.source = 'pubmed' and records.pmid = deletions.pmid and records.version = deletions.version
    where not records.is_deletion and (deletions.pmid is null or records.release > deletions.last_release)

)

select
    record_key,
    source,
    pmid,
    pmcid,
    doi,
    alias,
    corpus,
    split,
    document_id,
    title,
    year,
    journal_record,
    headings,
    file,
    record_order
from undeleted
where source <> 'pubmed' or age = 1
