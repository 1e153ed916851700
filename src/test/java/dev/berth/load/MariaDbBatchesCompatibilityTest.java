package dev.berth.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.MariaDb;
import dev.berth.wire.Problem;
import org.junit.jupiter.api.Test;

/** A server that forbids LOAD DATA LOCAL, and whose other defaults are as unhelpful as can be. */
class MariaDbBatchesCompatibilityTest extends MysqlContract {
  private MariaDb server;

  @Override
  protected MariaDb server() {
    if (server == null) {
      server =
          MariaDb.start(
              "--local-infile=0",
              "--max-allowed-packet=4M",
              "--lower-case-table-names=1",
              "--default-time-zone=+05:45",
              "--innodb-flush-log-at-trx-commit=0",
              "--sql-mode=ANSI_QUOTES,NO_BACKSLASH_ESCAPES");
    }
    return server;
  }

  @Test
  void rowBeyondThePacketLimitIsRefusedForGood() {
    Problem problem = node.refusal(t, "", "id,note\n1,a\n2," + "x".repeat(5_000_000) + "\n");

    assertThat(problem.code()).isEqualTo("TOO_LARGE");
    assertThat(problem.line()).isEqualTo(3);
    assertThat(problem.detail()).contains("max_allowed_packet");
  }
}
