package dev.berth.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The options of a batch.
 *
 * @param common those for every table
 * @param byTable those given as {@code TABLE.option}, by the table's spelling in the query
 */
public record BatchOptions(Options common, Map<String, Options> byTable) {
  private static final Set<LoadOption> OF_THE_WHOLE =
      Set.of(LoadOption.LOCK_WAIT, LoadOption.DRY_RUN);

  /** Reads a URL's query, still percent-encoded. */
  public static BatchOptions parse(String query) {
    Options common = Options.NONE;
    Map<String, Options> byTable = new LinkedHashMap<>();
    for (String pair : query.split("&", -1)) {
      String name = Options.decode(pair.split("=", 2)[0]);
      int dot = name.lastIndexOf('.');
      if (dot < 0) {
        common = common.withPair(pair);
        continue;
      }
      String table = name.substring(0, dot);
      String own =
          name.substring(dot + 1) + (pair.contains("=") ? pair.substring(pair.indexOf('=')) : "");
      Options options = byTable.getOrDefault(table, Options.NONE).withPair(own);
      if (OF_THE_WHOLE.stream().anyMatch(options::has)) {
        throw new Refusal(
            Code.BAD_REQUEST,
            "The option %s is for the whole batch. Give it without a table's name."
                .formatted(name));
      }
      byTable.put(table, options);
    }
    return new BatchOptions(common, byTable);
  }

  /** The query for {@link #parse}. */
  public String toQuery() {
    StringJoiner query = new StringJoiner("&");
    if (!common.toQuery().isEmpty()) {
      query.add(common.toQuery());
    }
    byTable.forEach(
        (table, options) -> {
          for (String pair : options.toQuery().split("&", -1)) {
            query.add(URLEncoder.encode(table, UTF_8) + "." + pair);
          }
        });
    return query.toString();
  }
}
