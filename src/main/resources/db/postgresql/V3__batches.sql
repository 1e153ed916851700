-- The loads of a batch share its id. The one with the lowest seq decides for all of them.
alter table berth_load add column batch_id varchar(36);
create index berth_load_batch on berth_load (batch_id) where batch_id is not null;
