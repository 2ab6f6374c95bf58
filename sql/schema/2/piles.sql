-- What was found in piles of training text. Their texts are never stored.

-- One row per pile, as it was last scanned.
create table raw.piles (
    pile varchar not null,
    format varchar not null,
    files bigint not null,
    bytes bigint not null,
    texts bigint not null
);

-- One row per pile, test split and text of it that was sought. grams counts its distinct word 8-grams, and
-- shared those that the best text of the pile has. file and record name that text.
create table raw.pile_matches (
    pile varchar not null,
    corpus varchar not null,
    split varchar not null,
    text_hash bigint not null,
    grams bigint not null,
    shared bigint not null,
    file varchar,
    record varchar
);
