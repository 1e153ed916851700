package dev.berth.table;

import java.util.List;

/** A table's definition: its columns in order, and the names of its primary key's. */
public record Table(TableName name, List<Column> columns, List<String> key) {}
