-- Times are epoch milliseconds on the database's clock. Text compares byte for byte, with no
-- padding: MariaDB and MySQL each read one spelling of that collation and skip the other. DDL commits
-- by itself, so every statement can run again after a crash in between.

-- One row per table ever loaded. Rows are never deleted, so a table's token only grows.
create table if not exists berth_lease (
  name       varchar(300) primary key,
  owner      varchar(64),               -- null while the lease is free
  token      bigint not null,
  expires_at bigint not null,
  watched    boolean not null,          -- the owner holds a presence lock
  next_owner varchar(64),               -- the node that has waited longest,
  next_since bigint not null,           -- since when,
  next_until bigint not null            -- and when its place lapses
) engine = InnoDB row_format = dynamic character set utf8mb4
  /*M! collate utf8mb4_nopad_bin */ /*!80017 collate utf8mb4_0900_bin */;

create table if not exists berth_load (
  id               varchar(36) not null unique,
  seq              bigint auto_increment primary key,
  table_schema     varchar(128) not null,
  table_name       varchar(128) not null,
  lease_name       varchar(300) not null,
  options          longtext not null,   -- as a URL's query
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
  report           longtext,            -- JSON: columns and notes
  error            longtext,            -- JSON: a problem
  created_at       bigint not null,
  updated_at       bigint not null,
  finished_at      bigint,
  unique berth_load_key (key_hash),
  index berth_load_newest (created_at, seq),
  index berth_load_by_table (lease_name, created_at),
  index berth_load_updated (updated_at),
  index berth_load_unfinished (finished_at, lease_name)
) engine = InnoDB row_format = dynamic character set utf8mb4
  /*M! collate utf8mb4_nopad_bin */ /*!80017 collate utf8mb4_0900_bin */;

-- The bodies of background loads and the rows that loads rejected, in zstd frames.
create table if not exists berth_blob (
  kind       varchar(16) not null,
  load_id    varchar(36) not null,
  part       integer not null,
  data       mediumblob not null,
  created_at bigint not null,
  primary key (kind, load_id, part)
) engine = InnoDB row_format = dynamic character set utf8mb4
  /*M! collate utf8mb4_nopad_bin */ /*!80017 collate utf8mb4_0900_bin */;

-- Tables being filled under a hidden name.
create table if not exists berth_hidden (
  hidden_name  varchar(64) primary key,
  table_schema varchar(128) not null,
  table_name   varchar(128) not null,
  lease_name   varchar(300) not null,
  load_id      varchar(36) not null,
  decided      boolean not null         -- the load has committed; only the rename is left
) engine = InnoDB row_format = dynamic character set utf8mb4
  /*M! collate utf8mb4_nopad_bin */ /*!80017 collate utf8mb4_0900_bin */;
