-- One row per bundle and kind of candidate.
{{ config(meta={'local': true}) }}

with candidates as (

    select * from {{ ref('audit_candidates') }}

),

senses as (

    select * from {{ ref('int_audit_senses') }}

),

bundles as (

    select * from {{ ref('bundles') }}

),

resolutions as (

    select bundle, count(is_in_category) > 0 as has_categories
    from {{ ref('identifier_resolution') }}
    group by bundle

),

judged as (

    select distinct bundles.bundle
    from {{ ref('int_judged_splits') }} as splits
    inner join bundles on splits.corpus = bundles.corpus and splits.split = bundles.split

),

kinds (kind_order, kind, needs, description) as (

    values
    (1, 'link_conflict', 'links', 'One string has two links in one document.'),
    (2, 'definition_conflict', 'links', 'A short form in brackets has another link than its long form.'),
    (3, 'rare_link', 'links', 'A string has another link in at least three times as many documents.'),
    (4, 'varying_link', 'links', 'A string has different links in different documents, and none dominates.'),
    (5, 'short_form', 'links', 'A short form has different links in different documents.'),
    (6, 'label_conflict', '', 'One string has two labels in one document.'),
    (7, 'rare_label', '', 'A string has another label in at least three times as many documents.'),
    (8, 'unannotated_repeat', '', 'A string is annotated in one place of a document and bare in another.'),
    (9, 'boundary_conflict', '', 'A span overlaps a string that its document annotates alike elsewhere.'),
    (10, 'text_mismatch', '', 'The text at a span is not its mention.'),
    (11, 'empty_span', '', 'A span holds no text.'),
    (12, 'inside_word', '', 'A span starts or ends inside a word.'),
    (13, 'outer_space', '', 'A span starts or ends with white space.'),
    (14, 'stray_punctuation', '', 'A mention has a mark at an end, or brackets that do not pair up.'),
    (15, 'duplicate_span', '', 'A span has the same label more than once.'),
    (16, 'unknown_link', 'terminology', 'An identifier is not in its terminology.'),
    (17, 'obsolete_link', 'terminology', 'An identifier is obsolete, or has given way to another.'),
    (18, 'wrong_category', 'categories', 'A concept lies outside the MeSH category of its label.'),
    (19, 'other_concept_name', 'terminology', 'A mention names another concept, and not the linked one.'),
    (20, 'copy_disagreement', '', 'Another copy of the document is annotated differently.'),
    (21, 'missing_link', 'links', 'An annotation has no concept, though nine in ten of its label have one.'),
    (22, 'part_of_name', 'terminology', 'A span is only a part of the name of another concept.'),
    (23, 'usually_annotated', '', 'A string is bare in a document, and annotated in most that have it.'),
    (24, 'unannotated_definition', '', 'Of a long form and its short form, one is annotated and one bare.'),
    (25, 'unannotated_name', 'terminology', 'A name is bare, though the corpus annotates concepts like it.'),
    (26, 'label_spelling', '', 'A label differs only in letter case from a commoner one.'),
    (27, 'systems_disagree', 'systems', 'Most stored systems depart from the annotations in the same way.')

),

sizes as (

    select bundles.bundle, sum(senses.annotations) as annotations, count(senses.concepts) > 0 as has_links
    from bundles
    left join senses on bundles.corpus = senses.corpus and bundles.split = senses.split
    group by bundles.bundle

),

counts as (

    select
        bundles.bundle,
        candidates.kind,
        count(*) as candidates,
        {{ total('candidates.occurrences') }} as occurrences,
        count(distinct candidates.document_key) as documents
    from candidates
    inner join bundles on candidates.corpus = bundles.corpus and candidates.split = bundles.split
    group by bundles.bundle, candidates.kind

),

cells as (

    select
        sizes.bundle,
        sizes.annotations,
        kinds.kind,
        kinds.kind_order,
        kinds.description,
        case
            when kinds.needs = '' then null
            when kinds.needs = 'systems' then case when judged.bundle is null then 'no_systems' end
            when not sizes.has_links then 'no_links'
            when kinds.needs = 'links' then null
            when resolutions.bundle is null then 'no_terminology'
            when kinds.needs = 'categories' and not resolutions.has_categories then 'no_terminology'
        end as not_checked
    from sizes
    cross join kinds
    left join resolutions on sizes.bundle = resolutions.bundle
    left join judged on sizes.bundle = judged.bundle

)

select
    cells.bundle,
    cells.kind,
    cells.kind_order,
    cells.description,
    {% for count in ['candidates', 'occurrences', 'documents'] %}
        case when cells.not_checked is null then coalesce(counts.{{ count }}, 0) end as {{ count }},
    {% endfor %}
    case
        when cells.not_checked is null
            then {{ ratio('1000 * coalesce(counts.candidates, 0)', 'cells.annotations') }}
    end as per_1000_annotations,
    cells.not_checked,
    {{ convention() }} as convention
from cells
left join counts on cells.bundle = counts.bundle and cells.kind = counts.kind
