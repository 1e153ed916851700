package dev.berth.input.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The keys of a file's objects, numbered in the order in which they first appear. */
final class Keys {
  private final List<String> names = new ArrayList<>();
  private final List<String> view = Collections.unmodifiableList(names);
  private final Map<String, Integer> indexes = new HashMap<>();

  List<String> names() {
    return view;
  }

  int size() {
    return names.size();
  }

  /** A key's number, given to it now if it is new. Most files repeat one order, hence the guess. */
  int indexOf(String name, int guess) {
    if (guess < names.size() && names.get(guess).equals(name)) {
      return guess;
    }
    Integer known = indexes.get(name);
    if (known != null) {
      return known;
    }
    indexes.put(name, names.size());
    names.add(name);
    return names.size() - 1;
  }

  /** Forgets the keys that a broken row brought. */
  void truncate(int size) {
    while (names.size() > size) {
      indexes.remove(names.remove(names.size() - 1));
    }
  }
}
