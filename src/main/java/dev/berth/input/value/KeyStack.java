package dev.berth.input.value;

import java.util.Arrays;

/**
 * The keys of the JSON objects that are open, to find one given twice: a database would silently
 * keep only the last. Keys are held as 64-bit hashes, since a set of strings for one huge object
 * would take many times the heap that its text does.
 */
final class KeyStack {
  private static final int USUAL_SIZE = 64;
  private static final long FNV_BASIS = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  /** For each open object: where the keys of the one around it start, then its own keys. */
  private long[] stack = new long[USUAL_SIZE];

  private int size;
  private int start;

  void open() {
    push(start);
    start = size;
  }

  void add(String key) {
    long hash = FNV_BASIS;
    for (int i = 0; i < key.length(); i++) {
      hash = (hash ^ key.charAt(i)) * FNV_PRIME;
    }
    push(hash);
  }

  /** Closes the innermost object, unless it has a key twice. */
  boolean closeIfDistinct() {
    Arrays.sort(stack, start, size);
    for (int i = start + 1; i < size; i++) {
      if (stack[i] == stack[i - 1]) {
        return false;
      }
    }
    size = start - 1;
    start = (int) stack[size];
    return true;
  }

  void clear() {
    size = 0;
    start = 0;
    if (stack.length > USUAL_SIZE) {
      stack = new long[USUAL_SIZE];
    }
  }

  private void push(long value) {
    if (size == stack.length) {
      stack = Arrays.copyOf(stack, 2 * size);
    }
    stack[size++] = value;
  }
}
