-- One row per problem found: by a reader, or here, where it takes a whole split to see it.
{{ config(meta={'local': true}) }}

with read_findings as (

    select * from {{ ref('stg_findings') }}

),

documents as (

    select * from {{ ref('stg_documents') }}

),

annotations as (

    select * from {{ ref('stg_annotations') }}

),

places as (

    select document_key, file || coalesce(', line ' || cast(line as string), '') as place
    from {{ ref('stg_document_texts') }}

),

repeats as (

    select
        documents.corpus,
        documents.split,
        documents.document_id,
        documents.is_repeat,
        documents.file,
        documents.line,
        'document ' || documents.document_id || ' stands at ' || earlier.place || ' and again at '
        || later.place as places
    from documents
    inner join places as later on documents.document_key = later.document_key
    inner join places as earlier
        on earlier.document_key = case
            when documents.is_repeat then documents.first_key_with_text else documents.first_key
        end
    where documents.has_own_id and documents.occurrence > 1

),

dropped_labels as (

    select corpus, split, source_label, min(file) as file, count(*) as annotations
    from annotations
    where not is_kept
    group by corpus, split, source_label

),

miscounted as (

    select corpus, split, min(file) as file, {{ total('tokens') }} as tokens, {{ total('words') }} as words
    from {{ ref('int_documents') }}
    group by corpus, split
    having 100 * sum(abs(words - tokens)) > sum(tokens)

)

select
    case when input_kind = 'corpus' then input_name end as corpus,
    split,
    document_id,
    kind,
    severity,
    file,
    line,
    message,
    input_kind,
    input_name
from read_findings

union all

select
    corpus,
    split,
    document_id,
    case when is_repeat then 'repeated_document' else 'conflicting_document' end as kind,
    case when is_repeat then 'warning' else 'error' end as severity,
    file,
    line,
    places || case
        when is_repeat then ', with the same text. The strict convention counts only the first.'
        else ', with a different text. Both are kept.'
    end as message,
    'corpus' as input_kind,
    corpus as input_name
from repeats

union all

select
    corpus,
    split,
    cast(null as string) as document_id,
    'dropped_label' as kind,
    'info' as severity,
    file,
    cast(null as int) as line,
    'a label rule leaves out the ' || cast(annotations as string) || ' annotations labelled '
    || source_label || '.' as message,
    'corpus' as input_kind,
    corpus as input_name
from dropped_labels

union all

select
    corpus,
    split,
    cast(null as string) as document_id,
    'tokens_are_not_words' as kind,
    'warning' as severity,
    file,
    cast(null as int) as line,
    'the paper convention counts ' || cast(tokens as string) || ' tokens in ' || corpus || '/' || split
    || ', which has ' || cast(words as string) || ' words: tokens do not suit its script or its '
    || 'combining marks. For figures on words, build with --convention strict.' as message,
    'corpus' as input_kind,
    corpus as input_name
from miscounted

union all

select
    corpus,
    cast(null as string) as split,
    cast(null as string) as document_id,
    'labels_differ_in_case' as kind,
    'warning' as severity,
    cast(null as string) as file,
    cast(null as int) as line,
    'the labels ' || label || ' and ' || usual_label || ' differ only in letter case, and count as two. '
    || 'A label rule can give the ' || cast(annotations as string) || ' labelled ' || label
    || ' the other spelling.' as message,
    'corpus' as input_kind,
    corpus as input_name
from {{ ref('int_label_variants') }}
