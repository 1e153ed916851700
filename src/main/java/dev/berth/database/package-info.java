/** Connections and their timeouts, and all that differs between databases: a subpackage each. */
package dev.berth.database;
