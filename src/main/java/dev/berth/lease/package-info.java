/** One writer per table: the lease, its stores, and the heartbeat that keeps it. */
package dev.berth.lease;
