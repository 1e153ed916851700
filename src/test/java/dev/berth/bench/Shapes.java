package dev.berth.bench;

import static dev.berth.bench.Spelling.day;
import static dev.berth.bench.Spelling.fixed;
import static dev.berth.bench.Spelling.moment;
import static dev.berth.bench.Spelling.money;
import static dev.berth.bench.Spelling.padded;
import static dev.berth.bench.Spelling.row;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables that the benchmark loads. */
final class Shapes {
  /** Numbers and timestamps. */
  static final Shape TRIPS =
      new Shape(
          "trips",
          "trip_id bigint, vendor_id int, pickup_at timestamp, dropoff_at timestamp,"
              + " passenger_count int, trip_distance double precision, rate_code int,"
              + " pickup_lon double precision, pickup_lat double precision, pu_location int,"
              + " do_location int, payment_type int, "
              + Stream.of("fare", "extra", "mta_tax", "tip", "tolls", "surcharge", "total")
                  .map(name -> name + " numeric(10,2)")
                  .collect(joining(", ")),
          random -> id -> trip(id, random));

  /** A mix of types. */
  static final Shape ORDERS =
      new Shape(
          "orders",
          "order_id bigint, order_uuid uuid, customer_id int, order_date date,"
              + " created_at timestamptz, status text, country text, sku text, quantity int,"
              + " amount numeric(12,2), is_gift boolean, email text",
          random -> id -> order(id, random));

  /** Long text with quotes, line breaks and several scripts. */
  static final Shape REVIEWS =
      new Shape(
          "reviews",
          "review_id bigint, product_id int, rating int, created_on date, author text,"
              + " title text, body text",
          Shapes::reviews);

  private static final List<Integer> EXTRAS = List.of(0, 50, 100, 250);
  private static final List<String> OFFSETS = List.of("Z", "+02:00", "-05:00");
  private static final List<String> STATES = words("new paid shipped delivered returned cancelled");
  private static final List<String> COUNTRIES = words("US DE FR GB JP BR IN CA");
  private static final List<String> AUTHORS =
      List.of("José G.", "Zoë M.", "Smith, J", "李明", "Anna K", "bob_1987", "Søren", "O'Neil");
  private static final List<String> WORDS =
      words(
          ("the a it this was is not very really great good bad product quality price shipping"
                      + " arrived broken works love would buy again never recommend size fit colour"
                      + " battery after two weeks my and but for with ")
                  .repeat(3)
              + "café naïve größe 品質 отлично 👍 however, well, \"perfect\" 5\"");

  private record Filler(String type, Function<Random, Object> value) {}

  private static final List<Filler> FILLERS =
      List.of(
          new Filler("int", random -> random.nextInt(100_000)),
          new Filler("text", random -> pick(WORDS, random)),
          new Filler("numeric(10,2)", random -> money(random.nextInt(100_000))),
          new Filler("double precision", random -> random.nextGaussian()),
          new Filler("date", random -> day(random.nextInt(Spelling.DAYS))),
          new Filler("boolean", Random::nextBoolean));

  static final Shape WIDE = mixed("wide", 200, 1);
  static final Shape SPARSE = mixed("sparse", 60, 0.1);

  private Shapes() {}

  private static List<String> trip(int id, Random random) {
    long start = id * 3L + random.nextInt(600);
    double miles = skewed(random) * 20;
    int fare = 300 + (int) (miles * 250);
    int extra = pick(EXTRAS, random);
    int tip = random.nextDouble() < 0.7 ? (int) (fare * random.nextDouble(0.3)) : 0;
    int toll = random.nextDouble() < 0.07 ? 655 : 0;
    return row(
        id,
        1 + random.nextInt(2),
        moment(start, " "),
        moment(start + 60 + (int) (miles * 200), " "),
        random.nextDouble() < 0.03 ? null : 1 + (int) (skewed(random) * 6),
        fixed(miles, 2),
        1 + (int) (Math.pow(random.nextDouble(), 6) * 5),
        fixed(-74.05 + random.nextDouble(0.3), 6),
        fixed(40.6 + random.nextDouble(0.3), 6),
        1 + random.nextInt(265),
        1 + random.nextInt(265),
        1 + (int) (skewed(random) * 4),
        money(fare),
        money(extra),
        money(50),
        money(tip),
        money(toll),
        money(30),
        money(fare + extra + 80 + tip + toll));
  }

  private static List<String> order(int id, Random random) {
    String at = moment(id * 30L + random.nextInt(30), "T");
    int customer = random.nextInt(200_000);
    return row(
        id,
        new UUID(random.nextLong(), random.nextLong()),
        customer,
        at.substring(0, at.indexOf('T')),
        at + "." + padded(random.nextInt(1000), 3) + OFFSETS.get(customer % OFFSETS.size()),
        pick(STATES, random),
        COUNTRIES.get(customer % COUNTRIES.size()),
        "SKU-" + padded(random.nextInt(50_000), 6),
        1 + (int) (skewed(random) * 9),
        money((int) (skewed(random) * 99_999)),
        random.nextDouble() < 0.1,
        random.nextDouble() < 0.05 ? null : "user" + customer + "@example.com");
  }

  private static IntFunction<List<String>> reviews(Random random) {
    List<String> sentences = Stream.generate(() -> sentence(random)).limit(50_000).toList();
    return id ->
        row(
            id,
            random.nextInt(100_000),
            1 + random.nextInt(5),
            day(random.nextInt(Spelling.DAYS)),
            pick(AUTHORS, random),
            start(pick(sentences, random), 30),
            several(
                sentences, 1 + random.nextInt(7), random.nextDouble() < 0.2 ? "\n" : " ", random));
  }

  /** A shape whose columns take the types in turn, and of whose values a share is filled. */
  private static Shape mixed(String name, int width, double filled) {
    List<Filler> fillers =
        IntStream.range(0, width).mapToObj(i -> FILLERS.get(i % FILLERS.size())).toList();
    return new Shape(
        name,
        IntStream.range(1, width)
            .mapToObj(i -> "c" + i + " " + fillers.get(i).type())
            .collect(joining(", ", "id bigint, ", "")),
        random ->
            id -> {
              Object[] values = new Object[width];
              values[0] = id;
              for (int i = 1; i < width; i++) {
                values[i] =
                    random.nextDouble() < filled ? fillers.get(i).value().apply(random) : null;
              }
              return row(values);
            });
  }

  private static String sentence(Random random) {
    String text = several(WORDS, 4 + random.nextInt(12), " ", random);
    String initial = start(text, 1);
    return initial.toUpperCase(Locale.ROOT) + text.substring(initial.length()) + ".";
  }

  private static String start(String text, int codePoints) {
    int length = Math.min(codePoints, text.codePointCount(0, text.length()));
    return text.substring(0, text.offsetByCodePoints(0, length));
  }

  private static String several(List<String> choices, int count, String between, Random random) {
    return Stream.generate(() -> pick(choices, random)).limit(count).collect(joining(between));
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** From 0 to 1, and mostly small. */
  private static double skewed(Random random) {
    return random.nextDouble() * random.nextDouble();
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }
}
