/** Who sent a load, and what that sender may do and be told. */
package dev.berth.access;
