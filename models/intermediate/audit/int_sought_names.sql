-- One row per corpus and name of a concept that the corpus might annotate: one in a category that a label
-- is at home in, and whose words all stand in the corpus.
{{ config(meta={'local': true}) }}

with senses as (

    select * from {{ ref('int_audit_senses') }}

),

concepts as (

    select terminology, identifier, coalesce(categories, '') as categories
    from {{ ref('stg_concepts') }}

),

category_uses as (

    select
        senses.corpus,
        senses.label,
        concepts.terminology,
        concepts.categories as category,
        count(distinct concepts.identifier) as concepts
    from concepts
    inner join senses on concepts.identifier = senses.concepts
    where length(concepts.categories) <= 1
    group by senses.corpus, senses.label, concepts.terminology, concepts.categories

),

homes as (

    select corpus, terminology, category, label
    from (
        select
            *,
            sum(concepts) over (partition by corpus, terminology, label) as label_concepts,
            row_number() over (
                partition by corpus, terminology, category order by concepts desc, label asc
            ) as place
        from category_uses
    ) as ranked
    where place = 1 and 4 * concepts >= label_concepts

),

tokens as (

    select corpus, {{ each(words('token')) }} as word
    from {{ ref('int_split_tokens') }}
    where corpus in (select homes.corpus from homes)

),

vocabulary as (

    select distinct corpus, word from tokens

),

-- A comma marks an inverted name, and brackets a qualifier or a formula. Texts seldom have these.
names as (

    select terminology, identifier, name, is_preferred
    from {{ ref('int_terminology_names') }}
    where
        terminology in (select homes.terminology from homes)
        and not contains(name, ',')
        and not contains(name, '(')

),

-- Finding words is slow, so a look at the last one first rules out most names.
likely as (

    select *, {{ words('name') }} as words
    from names
    where
        not {{ is_plain_text('name') }}
        or split_part(replace({{ fold_case('name') }}, '-', ' '), ' ', -1)
        in (select vocabulary.word from vocabulary)

),

name_words as (

    select
        terminology,
        identifier,
        name,
        is_preferred,
        {{ list_size('words') }} as size,
        {{ each('words') }} as word
    from likely

),

spoken as (

    select vocabulary.corpus, named.terminology, named.identifier, named.name, named.is_preferred
    from name_words as named
    inner join vocabulary on named.word = vocabulary.word
    group by vocabulary.corpus, named.terminology, named.identifier, named.name, named.is_preferred
    having count(*) >= min(named.size)

),

possible as (

    select spoken.*, homes.label
    from spoken
    inner join concepts
        on spoken.terminology = concepts.terminology and spoken.identifier = concepts.identifier
    inner join homes
        on
            spoken.corpus = homes.corpus
            and spoken.terminology = homes.terminology
            and contains(concepts.categories, homes.category)

),

shaped as (

    select *, {{ is_short_form('name') }} as is_short_form from possible

),

spelled as (

    select *, case when is_short_form then name else {{ fold_case('name') }} end as form from shaped

),

ranked as (

    select
        *,
        row_number() over (
            partition by corpus, form, is_short_form order by not is_preferred, identifier, terminology, label
        ) as place
    from spelled
    where {{ is_searchable('form', 'form') }}

)

select
    corpus,
    {{ phrase_key('corpus', 'form', 'is_short_form') }} as phrase_key,
    form,
    is_short_form,
    label,
    terminology,
    identifier
from ranked
where place = 1
