/** The {@code berth.*} settings as typed records, each default beside its name. */
package dev.berth.node.settings;
