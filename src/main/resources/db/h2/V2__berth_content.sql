-- What each table has had, so that a load under a content key can be skipped. Unlike a record in
-- berth_load, a row here stays until its table is replaced, or found missing or empty.
create table berth_content (
  table_schema varchar(128) not null,
  table_name   varchar(128) not null,
  digest       varchar(64) not null,    -- a file's SHA-256, its key's hash, or 'forgotten'
  load_id      varchar(36) not null,
  left_empty   boolean not null,        -- a trigger sent the load's rows elsewhere
  created_at   bigint not null,
  primary key (table_schema, table_name, digest, load_id)
);

-- When each table was last created or replaced.
insert into berth_content
select table_schema, table_name, 'forgotten', '', false, max(updated_at)
from berth_load
where status = 'succeeded' and (table_created or options like 'mode=replace%')
group by table_schema, table_name;

-- The appends since then. Their digests were not kept, but a content key's hash stands for one.
insert into berth_content
select l.table_schema, l.table_name, l.key_hash, l.id, false, l.updated_at
from berth_load l
left join berth_content f
  on f.table_schema = l.table_schema and f.table_name = l.table_name and f.digest = 'forgotten'
where l.status = 'succeeded' and l.key_hash is not null
  and (l.options not like 'mode=%' or l.options like 'mode=append%')
  and l.updated_at >= coalesce(f.created_at, 0);
