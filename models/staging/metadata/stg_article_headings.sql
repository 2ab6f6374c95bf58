select * from {{ source('raw_metadata', 'article_headings') }}
