/** HTTP and WebSocket: resources, access checks, and errors as problems. */
package dev.berth.api;
