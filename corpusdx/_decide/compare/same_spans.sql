-- Pairs off the annotations with the same span, and with the same label or link where that is asked for.
insert into annotation_pairs
with numbered as (
    select
        number,
        side,
        (pair, span, if($label, label, ''), if($link, coalesce(link, ''), '')) as likeness,
        row_number() over (partition by side, likeness order by is_part, number) as turn
    from unpaired
)

select old.number, new.number
from numbered as old
inner join numbered as new using (likeness, turn)
where old.side = 'old' and new.side = 'new';
