-- One row per plain text of the pool, with why it must not be picked.
create temp table candidates as
select
    unit,
    position,
    pmid,
    null::varchar as corpus,
    null::varchar as split,
    document_id,
    null::int as occurrence,
    left(split_part(trim(text, E' \t\r\n'), E'\n', 1), 200) as title,
    file,
    case
        when unit in (select unit from text_matches where side = 'test') then 'in_test'
        when unit in (select unit from text_matches where side = 'bundle') then 'in_bundle'
    end as barred
from plain_texts
where side = 'pool';

-- The pairs of which one is enough.
select unit as one, min(unit) over (partition by letters_of(text)) as other from plain_texts
where side = 'pool';
