/** What every format offers the pipeline, and the bytes, text and memory that it draws on. */
package dev.berth.input.source;
