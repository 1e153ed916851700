package dev.berth.node.settings;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number of bytes, written as {@code 4096}, {@code 512KiB} or {@code 50GiB}. */
record ByteSize(long bytes) {
  private static final Pattern FORM = Pattern.compile("([0-9]{1,12}) ?(B|[KMGT]iB)?");
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");

  static ByteSize parse(String text) {
    Matcher form = FORM.matcher(text);
    if (form.matches()) {
      long count = Long.parseLong(form.group(1));
      int shift = form.group(2) == null ? 0 : 10 * UNITS.indexOf(form.group(2));
      if (count <= Long.MAX_VALUE >> shift) {
        return new ByteSize(count << shift);
      }
    }
    throw new IllegalArgumentException("Not a size: " + text);
  }
}
