-- One row per annotation that was added, removed or altered.
with sides as (
    select
        number,
        side,
        document_key,
        pair,
        span,
        letters,
        {
            'split': split, 'document_id': document_id, 'mention': mention, 'label': label, 'link': link,
            'span_start': span_start, 'span_end': span_end, 'file': file, 'line': line
        } as said
    from release_annotations
),

paired as (
    select
        coalesce(old.pair, new.pair) as pair,
        old.said as old,
        new.said as new,
        case when old.number is null then 'added' when new.number is null then 'removed' else 'altered' end
            as change,
        list_filter([
            if(old.span <> new.span, 'span', null),
            if(old.span = new.span and old.letters <> new.letters, 'mention', null),
            if(old.said.label <> new.said.label, 'label', null),
            if(change = 'altered' and old.said.link is distinct from new.said.link, 'link', null)
        ], lambda what: what is not null) as altered,
        coalesce(new.said, old.said) as latest,
        coalesce(new.number, old.number) as number
    from (from sides where side = 'old') as old
    left join annotation_pairs on old.number = annotation_pairs.old_number
    full join (from sides where side = 'new') as new on annotation_pairs.new_number = new.number
)

select pair, change, altered, old, new from paired
where change <> 'altered' or altered <> []
order by latest.split, latest.document_id, pair, latest.span_start, latest.span_end, number;
