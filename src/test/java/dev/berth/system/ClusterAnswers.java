package dev.berth.system;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.testing.Api;
import dev.berth.testing.Cli;
import dev.berth.testing.Csv;
import dev.berth.testing.EventListener;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.net.http.HttpRequest.BodyPublishers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Any node answers for any load. */
interface ClusterAnswers extends TwoNodes {
  @Test
  default void everyFailureIsAProblem() {
    assertThat(a().api().get("v1/nothing").problem().code()).isEqualTo("NOT_FOUND");
    assertThat(a().api().get("v1/loads/nothing").problem().code()).isEqualTo("NOT_FOUND");
    assertThat(a().api().get("v1/tables/nothing/rows").problem().code()).isEqualTo("NOT_FOUND");
    assertThat(a().api().get("v1/tables/berth_load/rows").problem().code()).isEqualTo("FORBIDDEN");
    assertThat(a().api().get("v1/tables/pg_catalog.pg_authid/rows").problem().code())
        .isEqualTo("FORBIDDEN");
    assertThat(a().api().get("v1/loads?status=lost").problem().detail()).contains("lost");
    assertThat(a().api().get("v1/tables/t/loads").problem().detail()).contains("POST");
    assertThat(a().api().post("t?mdoe=x", "id\n1\n").problem().detail()).contains("mdoe");
    assertThat(a().api().post("t?lock_wait=soon", "id\n1\n").problem().detail())
        .contains("lock_wait");
    assertThat(a().api().post("t;u", "id\n1\n").problem().code()).isEqualTo("BAD_REQUEST");
    assertThat(a().api().post("t", "").problem().code()).isEqualTo("MALFORMED_INPUT");
  }

  @ParameterizedTest
  @CsvSource({
    "PUT, v1/tables/t/loads, POST",
    "PUT, v1/loads, GET",
    "PUT, v1/loads, POST",
    "POST, v1/leases, GET",
    "POST, v1/events, GET",
    "POST, '', GET",
    "PUT, console/main.js, GET"
  })
  default void wrongMethodIsAnsweredWithTheRightOnes(String method, String path, String right) {
    Api.Answer answer = a().api().send(method, path, BodyPublishers.ofString("id\n1\n")).join();
    assertThat(answer.status()).isEqualTo(405);
    assertThat(answer.problem().code()).isEqualTo("METHOD_NOT_ALLOWED");
    assertThat(answer.header("Allow")).contains(right).doesNotContain(method);
  }

  @Test
  default void historyIsPagedNewestFirst() {
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      ids.add(0, (i % 2 == 0 ? a() : b()).api().post("paged", Csv.rows(i, 1)).load().id());
    }

    List<String> listed = new ArrayList<>();
    for (String after = ""; after != null; ) {
      Load.Page page =
          a().api().get("v1/loads?table=Paged&limit=2&after=" + after).as(Load.Page.class);
      page.loads().forEach(load -> listed.add(load.id()));
      after = page.next();
    }

    assertThat(listed).isEqualTo(ids);
  }

  @Test
  default void rejectedRowsAreServedByAnyNode() {
    database().run("create table picky (id bigint, note text)");
    Load load = a().api().post("picky?max_rejects=2", "id,note\n1,a\nx,b\n").load();

    assertThat(b().api().get("v1/loads/" + load.id() + "/rejects").body())
        .contains("\"line\":3", "\"text\":\"x,b\"");
    assertThat(Cli.run(b().url(), "rejects", load.id()).out()).contains("x,b");
  }

  @Test
  default void runningLoadIsWatchedAndCancelledFromAnotherNode() throws SQLException {
    try (EventListener watcher = new EventListener(b().api());
        HeldLoad held = new HeldLoad(database(), a(), "doomed")) {
      until(
          () ->
              watcher.events.stream()
                  .anyMatch(
                      load -> load.table().equals("doomed") && load.status() == Status.RUNNING));
      String id = b().api().history("table=doomed").get(0).id();

      assertThat(Cli.run(b().url(), "cancel", id).exit()).isZero();

      assertThat(held.answer.join().problem().detail()).contains("cancelled");
      assertThat(b().api().leases()).isEmpty();
      until(() -> database().count(HeldLoad.copying("doomed")) == 0);
      until(
          () ->
              watcher.events.stream()
                  .anyMatch(load -> load.id().equals(id) && load.status() == Status.CANCELLED));
    }
    assertThat(database().count("doomed")).isZero();
  }
}
