/** NDJSON, and lists of objects in JSON documents, read from Jackson's tokens. */
package dev.berth.input.json;
