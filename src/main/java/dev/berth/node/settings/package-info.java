/** The {@code berth.*} settings as typed records, read from MicroProfile Config. */
package dev.berth.node.settings;
