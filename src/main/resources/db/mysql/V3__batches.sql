-- The loads of a batch share its id. The one with the lowest seq decides for all of them.
alter table berth_load add column batch_id varchar(36), add index berth_load_batch (batch_id);
