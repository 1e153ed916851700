/** What crosses HTTP: the records, options and error codes that server and client share. */
package dev.berth.wire;
