-- The loads of a batch share its id. The one with the lowest seq decides for all of them.
alter table berth_load add column if not exists batch_id varchar(36);
create index if not exists berth_load_batch on berth_load (batch_id);
