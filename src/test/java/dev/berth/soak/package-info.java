/** The soak test: real nodes under every kind of load and fault, checked against a model. */
package dev.berth.soak;
