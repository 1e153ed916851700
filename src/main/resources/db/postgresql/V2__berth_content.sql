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

-- Berth's tables hold stored files and rejected rows, and are for its role alone. A schema's default
-- privileges may have given them to others, such as the roles of a public API.
do $$
declare
  granted record;
begin
  for granted in
    select distinct c.oid::regclass as relation, a.grantee
    from pg_class c, aclexplode(c.relacl) a
    where c.relnamespace = (select relnamespace from pg_class where oid = 'berth_load'::regclass)
      and c.relname in ('berth_lease', 'berth_load', 'berth_load_seq_seq', 'berth_blob', 'berth_hidden',
        'berth_content', 'berth_schema_history')
      and a.grantee not in (c.relowner, (select oid from pg_roles where rolname = current_user))
  loop
    execute format('revoke all on %s from %s cascade', granted.relation,
      case when granted.grantee = 0 then 'public' else granted.grantee::regrole::text end);
  end loop;
end $$;
