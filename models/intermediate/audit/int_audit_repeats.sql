-- Finds a form that a document annotates in one place, and leaves bare or cuts otherwise in another.
-- A table, unlike the other kinds, so that its joins do not have to share the memory with theirs.
{{ config(meta={'local': true}) }}

with occurrences as (

    select * from {{ ref('int_form_occurrences') }}

),

senses as (

    select sense_key, corpus, label, link, form, concepts, annotations from {{ ref('int_audit_senses') }}

),

unannotated as (

    select occurrences.*, {{ window_of('occurrences.span_start') }} as window_index
    from occurrences
    where not exists (
        select 1
        from {{ ref('int_audit_annotations') }} as annotations
        where
            annotations.document_key = occurrences.document_key
            and annotations.span_start = occurrences.span_start
            and annotations.span_end = occurrences.span_end
    )

),

neighbours as (

    select * from {{ ref('int_window_annotations') }}

),

overlaps_found as (

    select
        unannotated.document_key,
        unannotated.annotation_index,
        unannotated.span_start,
        unannotated.span_end,
        unannotated.is_hyphenated,
        neighbours.annotation_index as rival_index,
        case when neighbours.is_plain then neighbours.sense_key end as rival_key,
        neighbours.span_start <= unannotated.span_start and neighbours.span_end >= unannotated.span_end
            as is_covered
    from unannotated
    left join neighbours
        on
            unannotated.document_key = neighbours.document_key
            and unannotated.window_index = neighbours.window_index
            and unannotated.span_start < neighbours.span_end
            and unannotated.span_end > neighbours.span_start

),

-- Without a concept, nothing tells a longer span from another entity, so only a shorter one counts.
odd as (

    select
        own.corpus,
        own.form,
        found.document_key,
        found.annotation_index,
        found.span_start,
        found.span_end,
        found.is_hyphenated,
        min(own.label) as label,
        min(own.link) as link,
        min(found.rival_index) as rival_index,
        bool_or(found.is_covered) as is_covered,
        min(found.rival_index) is null as is_bare
    from overlaps_found as found
    inner join {{ ref('int_audit_annotations') }} as annotations
        on
            found.document_key = annotations.document_key
            and found.annotation_index = annotations.annotation_index
    inner join senses as own on annotations.sense_key = own.sense_key
    left join senses as rival on found.rival_key = rival.sense_key
    where
        found.rival_index is null
        or (
            own.label = rival.label
            and own.form <> rival.form
            and own.concepts is not distinct from rival.concepts
            and (own.concepts <> {{ no_concept() }} or not found.is_covered)
        )
    group by
        own.corpus, own.form, found.document_key, found.annotation_index,
        found.span_start, found.span_end, found.is_hyphenated

),

in_corpus as (

    select corpus, form, sum(annotations) as annotations
    from senses
    group by corpus, form

),

sought as (

    select distinct document_key, form from odd

),

in_document as (

    select annotations.document_key, senses.form, count(distinct annotations.span_start) as places
    from {{ ref('int_audit_annotations') }} as annotations
    inner join senses on annotations.sense_key = senses.sense_key
    inner join sought on annotations.document_key = sought.document_key and senses.form = sought.form
    group by annotations.document_key, senses.form

),

counted as (

    select
        odd.*,
        in_corpus.annotations,
        in_document.places,
        count(*) over (partition by odd.corpus, odd.form, odd.is_bare) as odd_in_corpus,
        count(*) over (partition by odd.document_key, odd.form, odd.is_bare) as odd_in_document
    from odd
    inner join in_corpus on odd.corpus = in_corpus.corpus and odd.form = in_corpus.form
    inner join in_document on odd.document_key = in_document.document_key and odd.form = in_document.form

)

-- A form that the corpus often leaves bare or cuts this way is probably meant so, and scores lower.
select distinct
    corpus,
    case when is_bare then 'unannotated_repeat' else 'boundary_conflict' end as kind,
    {{ ratio('annotations', 'annotations + 3 * odd_in_corpus') }}
    * sqrt({{ ratio('places', 'places + odd_in_document') }})
    * case when is_covered then 0.4 when is_hyphenated or not is_bare then 0.6 else 0.85 end as score,
    document_key,
    coalesce(rival_index, annotation_index) as annotation_index,
    case when is_bare then span_start end as span_start,
    case when is_bare then span_end end as span_end,
    1 as occurrences,
    case
        when is_bare
            then
                'annotated in ' || {{ counted('places', 'place') }} || ' of this document, and bare in '
                || cast(odd_in_document as string)
        else
            'overlaps "' || form || '", which this document annotates in '
            || {{ counted('places', 'place') }}
    end as detail,
    {{ suggestion(
        "case when is_bare then 'add' else 'move' end",
        start='case when not is_bare then span_start end',
        end='case when not is_bare then span_end end',
        label='case when is_bare then label end',
        link='case when is_bare then link end'
    ) }}
from counted
