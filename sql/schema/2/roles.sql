-- One row per split to which the project file gives a role: train, dev, test or other.
create table raw.roles (
    corpus varchar not null,
    split varchar not null,
    role varchar not null
);
