package dev.berth.bench;

import static dev.berth.testing.Programs.unchecked;

import dev.berth.input.SampleFiles.Heading;
import dev.berth.table.Kind;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.TestDatabase;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.jdbcx.JdbcDataSource;

/**
 * An append through a node on the embedded database, against JDBC batches into another such
 * database. A running node has its file to itself, so every run's table is made before it starts,
 * and the last is read after it stops.
 */
final class EmbeddedLoads {
  private static final int BATCH_ROWS = 1000;

  private EmbeddedLoads() {}

  /** A database with a table for the warm-up and one for each run. */
  private record Tables(TestDatabase database, AtomicInteger used) {
    static Tables create(Shape shape, int runs) {
      TestDatabase database = TestDatabase.h2();
      for (int i = 1; i <= 1 + runs; i++) {
        database.run("create table run_" + i + " (" + shape.definition() + ")");
      }
      return new Tables(database, new AtomicInteger());
    }

    void next() {
      used.incrementAndGet();
    }

    String current() {
      return "run_" + used.get();
    }

    Checksum checksumAndClose(Shape shape) {
      Checksum checksum = Checksum.of(database, current(), shape);
      close();
      return checksum;
    }

    void close() {
      database.run("shutdown");
    }
  }

  static Contest append(Rig rig, Sample sample, int runs) {
    Shape shape = sample.shape();
    Tables berth = Tables.create(shape, runs);
    Tables peer = Tables.create(shape, runs);
    berth.close();
    String url = ((JdbcDataSource) berth.database().dataSource()).getURL();
    NodeProcess node = rig.start(new NodeProcess().with("BERTH_DB_URL", url));
    Path file = sample.csv();
    List<Object[]> parsed = parse(sample);
    return new Contest(
        sample.rows(),
        Side.warmed(berth::next, () -> Command.curl(node, berth.current(), file).run()),
        Side.warmed(peer::next, () -> unchecked(() -> insert(peer, parsed))),
        () -> {
          Rig.stop(node);
          Checksum.requireSame(
              sample.rows(), berth.checksumAndClose(shape), peer.checksumAndClose(shape));
        });
  }

  private static int insert(Tables tables, List<Object[]> rows) throws SQLException {
    String places = String.join(", ", Collections.nCopies(rows.get(0).length, "?"));
    try (Connection connection = tables.database().connect();
        PreparedStatement insert =
            connection.prepareStatement(
                "insert into " + tables.current() + " values (" + places + ")")) {
      connection.setAutoCommit(false);
      int count = 0;
      for (Object[] row : rows) {
        for (int i = 0; i < row.length; i++) {
          insert.setObject(i + 1, row[i]);
        }
        insert.addBatch();
        if (++count % BATCH_ROWS == 0) {
          insert.executeBatch();
        }
      }
      insert.executeBatch();
      connection.commit();
      return count;
    }
  }

  private static List<Object[]> parse(Sample sample) {
    List<Heading> headings = sample.shape().headings();
    List<Object[]> rows = new ArrayList<>();
    for (List<String> texts : sample.shape().rows(sample.rows())) {
      Object[] row = new Object[texts.size()];
      for (int i = 0; i < row.length; i++) {
        row[i] = texts.get(i) == null ? null : parse(headings.get(i).kind(), texts.get(i));
      }
      rows.add(row);
    }
    return rows;
  }

  private static Object parse(Kind kind, String text) {
    return switch (kind) {
      case BIGINT -> Integer.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case DOUBLE -> Double.valueOf(text);
      case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
      default -> throw new IllegalArgumentException("The peer cannot parse " + kind + " yet.");
    };
  }
}
