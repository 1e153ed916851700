/** NDJSON and JSON arrays of objects, read from Jackson's tokens. */
package dev.berth.input.json;
