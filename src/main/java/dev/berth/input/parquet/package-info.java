/**
 * Parquet, a page at a time. The library supplies the metadata and the decoders; pages are fetched
 * here, because its own file reader holds a whole row group in memory and believes every size that
 * a file claims.
 */
package dev.berth.input.parquet;
