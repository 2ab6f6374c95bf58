-- One row per plain text of the side $side and document of another side that has its letters or its PMID.
create or replace temp macro letters_of(text) as
md5(nullif(regexp_replace(lower(nfc_normalize(text)), '[^\p{L}\p{N}\p{M}]+', '', 'g'), ''));

create or replace temp table text_matches as
with own as (
    select unit, letters_of(text) as letters, coalesce(pmid, document_id) as pmid from plain_texts
    where side = $side
),

others as (
    select side, document_key, letters_of(text) as letters, identities.pmid
    from document_sides
    inner join raw.documents using (document_key)
    left join document_identities as identities using (document_key)
)

select unit, side, document_key from own inner join others using (letters)
union
select unit, side, document_key from own inner join others using (pmid);
