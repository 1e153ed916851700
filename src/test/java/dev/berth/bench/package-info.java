/** The benchmark that {@code bench/run} starts: Berth beside its peers, in one run. */
package dev.berth.bench;
