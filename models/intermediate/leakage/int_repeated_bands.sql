-- One row per corpus and MinHash band key that several of its wordings have.
{{ config(meta={'local': true}) }}

with sketches as (

    select * from {{ ref('int_text_sketches') }}

),

wordings as (

    select min(document_key) as document_key
    from {{ ref('int_text_sketches') }}
    where is_long
    group by corpus, wording_key

),

bands as (

    select corpus, {{ each('band_keys') }} as band_key
    from sketches
    where document_key in (select wordings.document_key from wordings)

)

select corpus, band_key
from bands
group by corpus, band_key
having count(*) > 1
