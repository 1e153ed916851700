/** One load, from its request to its commit: the queue per table, idempotency and history. */
package dev.berth.load;
