/** Names, column types and typed rows: what the readers and the databases have in common. */
package dev.berth.table;
