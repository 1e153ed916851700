/** Background loads, which any node can run, and the housekeeping of what loads leave behind. */
package dev.berth.task;
