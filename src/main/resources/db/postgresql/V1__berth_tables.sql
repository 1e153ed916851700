-- Times are epoch milliseconds on the database's clock.

-- One row per table ever loaded. Rows are never deleted, so a table's token only grows.
create table berth_lease (
  name       varchar(300) primary key,
  owner      varchar(64),               -- null while the lease is free
  token      bigint not null,
  expires_at bigint not null,
  watched    boolean not null,          -- the owner holds a presence lock
  next_owner varchar(64),               -- the node that has waited longest,
  next_since bigint not null,           -- since when,
  next_until bigint not null            -- and when its place lapses
);

create table berth_load (
  id               varchar(36) primary key,
  seq              bigint generated always as identity,
  table_schema     varchar(128) not null,
  table_name       varchar(128) not null,
  lease_name       varchar(300) not null,
  options          text not null,       -- as a URL's query
  content_type     varchar(255),
  token_name       varchar(64),
  may_alter        boolean not null,
  background       boolean not null,
  key_hash         varchar(64),         -- of table, token and key; null once the key is free
  fingerprint      varchar(64),         -- of options and body
  status           varchar(16) not null,
  attempts         integer not null,
  owner            varchar(64),
  watched          boolean not null,
  not_before       bigint not null,
  rows_read        bigint not null,
  rows_loaded      bigint not null,
  rows_rejected    bigint not null,
  bytes            bigint not null,
  bytes_read       bigint not null,
  remaining_millis bigint not null,
  table_created    boolean not null,
  report           text,                -- JSON: columns and notes
  error            text,                -- JSON: a problem
  created_at       bigint not null,
  updated_at       bigint not null,
  finished_at      bigint
);
create unique index berth_load_key on berth_load (key_hash) where key_hash is not null;
create index berth_load_newest on berth_load (created_at, seq);
create index berth_load_by_table on berth_load (lease_name, created_at);
create index berth_load_updated on berth_load (updated_at);
create index berth_load_unfinished on berth_load (lease_name, seq) where finished_at is null;

-- The bodies of background loads and the rows that loads rejected, in zstd frames.
create table berth_blob (
  kind       varchar(16) not null,
  load_id    varchar(36) not null,
  part       integer not null,
  data       bytea not null,
  created_at bigint not null,
  primary key (kind, load_id, part)
);
alter table berth_blob alter column data set storage external;

-- Tables being filled under a hidden name.
create table berth_hidden (
  hidden_name  varchar(64) primary key,
  table_schema varchar(128) not null,
  table_name   varchar(128) not null,
  lease_name   varchar(300) not null,
  load_id      varchar(36) not null,
  decided      boolean not null         -- the load has committed; only the rename is left
);
