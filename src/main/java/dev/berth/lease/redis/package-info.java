/** Redis in front of the leases: it turns contenders away, and decides nothing. */
package dev.berth.lease.redis;
