package dev.berth.input.json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a file's objects, numbered in the order in which they first appear, and the headings
 * that they give. With {@code flatten}, a key that only ever holds objects gives none.
 */
final class Keys {
  /** No database has names near this long, and a thousand of them are held for the whole load. */
  static final int LONGEST = 1024;

  static final String SEPARATOR = ".";
  static final int NO_FIELD = -1;

  /** By parent and not by heading, so that "a.b" and b inside a stay two columns. */
  private record KeyPath(@Nullable Key parent, String name) {}

  private final List<Key> all = new ArrayList<>();
  private final Map<KeyPath, Key> byPlace = new HashMap<>();
  private final List<Key> fields = new ArrayList<>();
  private final List<String> headings = new ArrayList<>();
  private final List<String> view = Collections.unmodifiableList(headings);
  private long rows;

  List<String> headings() {
    return view;
  }

  int size() {
    return all.size();
  }

  int width() {
    return fields.size();
  }

  Key get(int index) {
    return all.get(index);
  }

  Key ofField(int field) {
    return fields.get(field);
  }

  /** A number that no row of any pass has had. */
  long nextRow() {
    return ++rows;
  }

  /** The key of this name, which is numbered now if it is new. */
  Key named(@Nullable Key parent, String name) {
    return byPlace.computeIfAbsent(
        new KeyPath(parent, name),
        place -> {
          Key key = new Key(all.size(), parent, name);
          all.add(key);
          return key;
        });
  }

  void giveField(Key key) {
    key.field = fields.size();
    fields.add(key);
    headings.add(key.heading);
  }

  /** Forgets the keys and headings that a broken row brought. */
  void truncate(int size, int width) {
    for (int last = fields.size() - 1; last >= width; last--) {
      fields.remove(last).field = NO_FIELD;
      headings.remove(last);
    }
    for (int last = all.size() - 1; last >= size; last--) {
      Key key = all.remove(last);
      byPlace.remove(new KeyPath(key.parent, key.serialized.getValue()));
    }
  }
}
