package dev.berth.database.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.wire.Code;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import org.junit.jupiter.api.Test;

class MysqlErrorsTest {
  @Test
  void failureOfABatchIsJudgedByItsCause() {
    SQLException broken = new SQLNonTransientConnectionException("Socket error", "08000");
    SQLException duplicate = new SQLException("Duplicate entry", "23000", 1062);

    assertThat(MysqlErrors.explain(new BatchUpdateException(new int[0], broken)).code())
        .isEqualTo(Code.DATABASE_UNAVAILABLE);
    assertThat(MysqlErrors.explain(new BatchUpdateException(new int[0], duplicate)).code())
        .isEqualTo(Code.CONSTRAINT_VIOLATION);
  }
}
