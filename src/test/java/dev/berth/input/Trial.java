package dev.berth.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.berth.table.Row;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Options;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import dev.berth.wire.Reject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a file as the load pipeline does, into lists. */
final class Trial {
  static final ReadLimits LIMITS = new ReadLimits(1L << 30, 16 << 20, 1000, 100);
  private static final TestDatabase DATABASE = new TestDatabase();

  private final List<NamedBody> files;
  private Options options = Options.NONE;
  private ReadLimits limits = LIMITS;
  private long heapBytes = 128 << 20;
  private Table table;
  private String contentType;
  private boolean mayAlter = true;

  /** What came of a load; {@code restarted} tells whether its first plan was outgrown. */
  record Result(
      Plan plan, List<List<String>> rows, List<Reject> rejects, Tally tally, boolean restarted) {

    /** The columns as SQL would list them. */
    String columns() {
      return plan.columns().stream()
          .map(column -> column.name() + " " + column.type().kind())
          .collect(Collectors.joining(", "));
    }

    /** The table that the load would create. */
    Table table() {
      return new Table(new TableName("public", "t"), plan.columns(), plan.key());
    }

    List<String> column(int index) {
      return rows.stream().map(row -> row.get(index)).toList();
    }

    /** The rows, each with bars between its values. */
    List<String> lines() {
      return rows.stream().map(row -> String.join("|", row)).toList();
    }

    String notes() {
      return String.join("\n", tally.notes());
    }
  }

  private Trial(List<NamedBody> files) {
    this.files = files;
  }

  static Trial of(String text) {
    return of(text.getBytes(UTF_8));
  }

  static Trial of(byte[] bytes) {
    return of(new BytesBody(bytes));
  }

  static Trial of(Body body) {
    return new Trial(List.of(new NamedBody(null, null, body)));
  }

  /** One load of several files, which are named 1.csv and so on. */
  static Trial ofFiles(String... texts) {
    return ofFiles(".csv", Arrays.stream(texts).map(text -> text.getBytes(UTF_8)).toList());
  }

  static Trial ofFiles(String extension, List<byte[]> files) {
    return new Trial(
        IntStream.range(0, files.size())
            .mapToObj(i -> new NamedBody((i + 1) + extension, null, new BytesBody(files.get(i))))
            .toList());
  }

  Trial with(String query) {
    return with(Options.parse(query));
  }

  Trial with(Options given) {
    options = given;
    return this;
  }

  Trial into(String definition) {
    return into(DATABASE.table(definition));
  }

  Trial into(Table existing) {
    table = existing;
    return this;
  }

  Trial within(ReadLimits given) {
    limits = given;
    return this;
  }

  Trial withHeap(long bytes) {
    heapBytes = bytes;
    return this;
  }

  Trial sentAs(String type) {
    contentType = type;
    return this;
  }

  Trial withoutRightToAlter() {
    mayAlter = false;
    return this;
  }

  Reading open() {
    return new Readers(limits, heapBytes)
        .open(
            files,
            ReadOptions.of(options, contentType, mayAlter),
            new Destination(table, DATABASE));
  }

  Result load() {
    try (Reading reading = open()) {
      try {
        return copy(reading, false);
      } catch (PlanOutgrown e) {
        return copy(reading, true);
      }
    }
  }

  /** Asserts that the load is refused with a code, and with these words in the detail. */
  Problem refused(Code code, String... mentions) {
    Result result;
    try {
      result = load();
    } catch (Refusal refusal) {
      Problem problem = refusal.problem();
      assertThat(refusal.code()).as(problem.detail()).isEqualTo(code);
      Stream.of(mentions).forEach(words -> assertThat(problem.detail()).contains(words));
      return problem;
    }
    throw new AssertionError("Loaded " + result.columns() + ": " + result.lines());
  }

  /** Asserts that the load is refused with the advice to set an option, and loads with it. */
  Result following(String option) {
    assertThatThrownBy(this::load)
        .isInstanceOf(Refusal.class)
        .hasMessageFindingMatch(Pattern.quote(option) + "(?!\\w)");
    String query = options.toQuery();
    return with((query.isEmpty() ? "" : query + "&") + option).load();
  }

  private static Result copy(Reading reading, boolean restarted) {
    Plan plan = reading.plan();
    List<List<String>> rows = new ArrayList<>();
    List<Reject> rejects = new ArrayList<>();
    Tally tally = reading.copyTo(row -> rows.add(texts(row, plan)), rejects::add);
    return new Result(plan, rows, rejects, tally, restarted);
  }

  private static List<String> texts(Row row, Plan plan) {
    return IntStream.range(0, row.width())
        .mapToObj(i -> row.text(i, plan.columns().get(i).type().kind()))
        .toList();
  }
}
