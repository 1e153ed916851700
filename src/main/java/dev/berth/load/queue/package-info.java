/** Waiting for a table: first in this node's queue, then for its lease. */
package dev.berth.load.queue;
