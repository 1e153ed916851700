/** All SQL on Berth's own records of loads, their keys, and the bytes that they store. */
package dev.berth.ledger;
