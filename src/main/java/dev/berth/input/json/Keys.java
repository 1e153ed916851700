package dev.berth.input.json;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The keys of a file's objects, numbered in the order in which they first appear. */
final class Keys {
  private final List<String> names = new ArrayList<>();
  private final List<String> view = Collections.unmodifiableList(names);
  private final List<SerializedString> serialized = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();

  List<String> names() {
    return view;
  }

  int size() {
    return names.size();
  }

  /** A key in the form that Jackson compares with the file's bytes. */
  SerializedString serialized(int index) {
    return serialized.get(index);
  }

  /** A key's number, given to it now if it is new. */
  int indexOf(String name) {
    Integer known = indexes.get(name);
    if (known != null) {
      return known;
    }
    indexes.put(name, names.size());
    names.add(name);
    serialized.add(new SerializedString(name));
    return names.size() - 1;
  }

  /** Forgets the keys that a broken row brought. */
  void truncate(int size) {
    for (int last = names.size() - 1; last >= size; last--) {
      indexes.remove(names.remove(last));
      serialized.remove(last);
    }
  }
}
