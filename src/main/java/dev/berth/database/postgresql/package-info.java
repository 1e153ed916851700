/** PostgreSQL: binary COPY, transactional DDL and advisory locks. */
package dev.berth.database.postgresql;
