-- One row per split, label, mention and link, with what the audit compares: the form and the concepts.
{{ config(meta={'local': true}) }}

with counts as (

    select * from {{ ref('int_annotation_counts') }}
    where not is_part

),

identifiers as (

    select * from {{ ref('int_link_identifiers') }}

),

-- The order of a link's identifiers, and its NIL parts, are no disagreement.
links as (

    select link, {{ comma_list('identifier') }} as concepts, {{ comma_list('resource') }} as resources
    from identifiers
    where {{ is_concept() }}
    group by link

),

-- A split whose links are all NIL is a blind test set, and counts as unlinked.
linked_labels as (

    select counts.corpus, counts.split, counts.label, count(links.link) > 0 as has_links
    from counts
    left join links on counts.link = links.link
    group by counts.corpus, counts.split, counts.label

),

composed as (

    select *, {{ composed('mention') }} as name from counts

),

shaped as (

    select *, {{ is_short_form('name') }} as is_short_form from composed

)

select
    {{ join_key(
        'concat_ws(chr(31), shaped.corpus, shaped.split, shaped.label, shaped.mention, shaped.link)'
    ) }} as sense_key,
    shaped.corpus,
    shaped.split,
    shaped.label,
    shaped.mention,
    shaped.link,
    shaped.is_short_form,
    -- Letter case tells short forms apart (NO and No, Ca and CA), and punctuation anything (CD4+ and CD4-).
    case when shaped.is_short_form then shaped.name else {{ fold_case('shaped.name') }} end as form,
    -- The form as its document spells it, which may not be NFC.
    case when shaped.is_short_form then shaped.mention else {{ fold_case('shaped.mention') }} end as spelling,
    {{ phrase_key('shaped.corpus', 'spelling', 'shaped.is_short_form') }} as phrase_key,
    case when linked_labels.has_links then coalesce(links.concepts, {{ no_concept() }}) end as concepts,
    links.resources,
    shaped.annotations
from shaped
inner join linked_labels
    on
        shaped.corpus = linked_labels.corpus
        and shaped.split = linked_labels.split
        and shaped.label = linked_labels.label
left join links on shaped.link = links.link
