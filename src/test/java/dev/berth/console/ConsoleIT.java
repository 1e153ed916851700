package dev.berth.console;

import static dev.berth.console.Browser.eventually;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.berth.testing.Api;
import dev.berth.testing.Csv;
import dev.berth.testing.NodeProcess;
import dev.berth.testing.Postgres;
import dev.berth.testing.TestDatabase;
import dev.berth.wire.Load;
import dev.berth.wire.LoadOption;
import dev.berth.wire.Status;
import dev.berth.wire.TableInfo;
import java.net.URI;
import java.net.http.WebSocket;
import java.sql.Connection;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The console in a real browser, against an open node on PostgreSQL and an H2 node with tokens. */
class ConsoleIT {
  /** Its Base64 has both padding and the characters that a subprotocol may not hold. */
  private static final String TOKEN = "console-test-token-???>>>~~~";

  private static final String PARTNER_TOKEN = "console-test-partner-token";
  private static final String FRESH_PREVIEW = "#preview[data-state=fresh]";

  private static final NodeProcess guarded =
      new NodeProcess()
          .with("BERTH_TOKEN", TOKEN)
          .with("BERTH_TOKENS_PARTNER_SECRET", PARTNER_TOKEN)
          .with("BERTH_TOKENS_PARTNER_TABLES", "inbox")
          .with("BERTH_TOKENS_PARTNER_MODES", "append")
          .with("BERTH_WATCHERS_MAX", "1");
  private static Browser browser;
  private static TestDatabase database;
  private static NodeProcess open;
  private static Api api;
  private static Api guardedApi;

  /** Once, but not in {@code @BeforeAll}: a skip there is reported as no tests at all. */
  @BeforeEach
  void start() {
    if (browser == null) {
      browser = new Browser();
    }
    if (open == null) {
      database = Postgres.shared().newDatabase();
      open = new NodeProcess(database);
      NodeProcess.startAll(open, guarded);
      api = open.api();
      guardedApi = guarded.api().withToken(TOKEN);
    }
  }

  @AfterAll
  static void stop() {
    guarded.close();
    if (open != null) {
      open.close();
    }
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void pageRaisedNoErrors() {
    if (browser != null) {
      List<String> faults = browser.faults();
      browser.newTab();
      assertThat(faults).isEmpty();
    }
  }

  @Test
  void previewsCorrectsAndLoadsAChosenFile() {
    browser.open(open.url());
    browser.choose("Depot List.csv", "Depots,,\nDepot,Zip,Opened\nNorth,10115,2024-03-01\n");
    browser.sees(FRESH_PREVIEW, "create depot_list with 1 row", "Skipped line 1", "10115");
    assertThat(api.get("v1/tables/depot_list").status()).isEqualTo(404);
    assertThat(browser.find("[aria-label='Type of Zip']").getDomProperty("value"))
        .isEqualTo("bigint");

    browser.type("[aria-label='Type of Zip']", "text");
    browser.type(
        "[aria-label='Name of Zip']", Keys.chord(Keys.CONTROL, "a"), "Post Code", Keys.TAB);
    eventually(
        () ->
            assertThat(browser.find("[aria-label='Name of Zip']").getDomProperty("value"))
                .isEqualTo("post_code"));
    browser.hasFocusOn("[aria-label='Type of Zip']");
    browser.type("#send", Keys.ENTER);

    browser.sees("#load-result", "Loaded 1 row into depot_list");
    assertThat(api.get("v1/tables/depot_list").as(TableInfo.class).columns())
        .extracting(TableInfo.Column::name, TableInfo.Column::type)
        .containsExactly(
            tuple("depot", "text"), tuple("post_code", "text"), tuple("opened", "date"));
    browser.press(Keys.TAB, Keys.ENTER);
    browser.sees("#table-detail", "post_code", "10115", "No load holds this table");
  }

  @Test
  void aTypeThatDoesNotFitIsExplainedAndCanBeUndone() {
    browser.open(open.url());
    browser.drop("misfit.csv", Csv.rows(1, 2));
    browser.type("[aria-label='Type of note']", "uuid");
    browser.sees("#load-problem", "INVALID_VALUE", "line 2", "column note");

    browser.click("#undo");
    browser.sees(FRESH_PREVIEW, "create misfit with 2 rows");
    assertThat(browser.find("#load-problem").getText()).isEmpty();
  }

  @Test
  void replacesOnlyOnceConfirmed() {
    api.post("stock", Csv.rows(1, 3)).load();
    browser.open(open.url());
    browser.drop("stock.csv", "id,note\n9,fresh\n");
    browser.click("[value=replace]");
    browser.sees(FRESH_PREVIEW, "replace every row of stock with 1 row");

    for (Keys declining : List.of(Keys.ESCAPE, Keys.ENTER)) {
      browser.click("#send");
      browser.sees("#confirm-dialog", "Replace every row of stock?");
      browser.press(declining);
      browser.hasFocusOn("#send");
    }
    assertThat(api.rows("stock")).hasSize(3);

    browser.click("#send");
    browser.click("#confirm-yes");
    browser.sees("#load-result", "Loaded 1 row into stock");
    assertThat(api.rows("stock")).containsExactly(List.of("9", "fresh"));
    assertThat(api.history("table=stock")).hasSize(2);
  }

  @Test
  void markupInAFileStaysText() {
    String markup = "<img src=x onerror=alert(1)>";
    browser.open(open.url());
    browser.drop("<b>markup.csv", "id,<b>note</b>\n1," + markup + "\n");
    browser.sees(FRESH_PREVIEW, "<b>note</b>", markup);
    browser.click("#send");
    browser.click("#load-result a[href*=tables]");
    browser.sees("#table-detail", markup);
    browser.click(".top a[href*=history]");
    browser.sees("#history-list", "<b>markup.csv");
    assertThat(browser.all("main img, main b")).isEmpty();
  }

  @Test
  void anOptionSetsBadRowsAsideAndTheRecordShowsThem() {
    api.post("counts", Csv.rows(1, 1)).load();
    browser.open(open.url());
    browser.drop("counts.csv", "id,note\n2,good\n<b>three</b>,bad\n");
    browser.sees("#load-problem", "INVALID_VALUE", "line 3");

    browser.click("#more summary");
    browser.type("[name=max_rejects]", "5", Keys.ENTER);
    browser.sees(FRESH_PREVIEW, "add 1 row to counts, and set 1 bad row aside");
    assertThat(api.rows("counts")).hasSize(1);
    browser.click("#send");
    browser.click("#load-result a[href*=record]");
    browser.sees("[aria-label='Rejected rows']", "<b>three</b>,bad");
  }

  @Test
  void historyFollowsEventsAndShowsErrors() {
    browser.open(open.url() + "/#/history?table=followed");
    browser.sees("#connection", "Live");
    browser.sees("#history-list", "No loads");

    api.post("followed?file_name=first.csv", Csv.rows(1, 1234)).load();
    browser.sees("#history-list", "first.csv", "succeeded", "1,234");
    String error = api.post("followed", "id,note\nmany,x\n").problem().detail();
    browser.sees("#history-list", "failed", error);

    browser.type("[name=status]", "succeeded");
    eventually(() -> assertThat(browser.all("#history-list tbody tr")).hasSize(1));
  }

  @Test
  void showsTheNodesRatePoolsDescriptorsAndLeases() {
    api.post("measured", Csv.rows(1, 1000)).load();
    browser.open(open.url() + "/#/node");
    browser.sees("#node-facts", (String) api.get("v1/node").json().get("owner"));
    browser.sees("#node-pools", "loads", "control");
    browser.sees("#node-descriptors", "reserved", "watchers");
    browser.sees("#node-leases", "No load holds a table");
    eventually(() -> assertThat(browser.all("#node-rate rect:not([height='0'])")).isNotEmpty());
  }

  @Test
  void aRunningLoadShowsItsProgressAndHolderAndCanBeCancelled() throws Exception {
    database.run("create table held (id bigint primary key, note text)");
    String owner = (String) api.get("v1/node").json().get("owner");
    browser.open(open.url());
    browser.drop("held.csv", Csv.rows(1, 2));
    browser.sees(FRESH_PREVIEW, "add 2 rows to held");

    // The load has to wait and see whether this row of the same key is committed.
    try (Connection rival = database.hold("insert into held values (2, 'rival')")) {
      browser.click("#send");
      browser.sees("#transfer", "Loading", "2 rows");
      assertThat(browser.find("#transfer-bar").getDomAttribute("value")).isNotNull();
      browser.open(open.url() + "/#/tables/held");
      browser.sees("#table-detail", "Held by " + owner);
      browser.click(".top a[href*=node]");
      browser.sees("#node-leases", "held", owner);

      browser.click(".top a[href*=load]");
      browser.click("#transfer a");
      browser.click("#record [data-cancel]");
      browser.sees("#record", "cancelled");
    }
    browser.click(".top a[href*=load]");
    browser.sees("#load-problem", "cancelled");
    assertThat(database.count("held")).isZero();
  }

  @Test
  void followsItsOwnLoadAmongOthersOfTheSameFile() throws Exception {
    database.run(
        "create table twin (id bigint primary key, note text)",
        "create table elsewhere (id bigint primary key, note text)");
    String file = Csv.rows(1, 2);
    browser.open(open.url());
    browser.drop("twin.csv", file);
    browser.sees(FRESH_PREVIEW, "add 2 rows to twin");

    try (Connection rival = database.hold("lock table twin, elsewhere in share mode")) {
      Load earlier = api.accept("twin?file_name=twin.csv", file);
      eventually(() -> assertThat(api.status(earlier.id()).status()).isEqualTo(Status.RUNNING));
      browser.click("#send");
      browser.sees("#transfer", "Waiting for the table", "Follow or cancel");
      String own = api.history("table=twin").get(0).id();
      assertThat(own).isNotEqualTo(earlier.id());
      assertThat(browser.find("#transfer a").getDomAttribute("href")).endsWith(own);

      api.accept("elsewhere?file_name=twin.csv", file);
      browser.open(open.url() + "/#/history?table=elsewhere");
      browser.sees("#history-list", "running");
      assertThat(browser.find("#transfer a").getDomAttribute("href")).endsWith(own);

      // Nothing tells this one from the console's own, so it must offer to cancel neither.
      browser.click(".top a[href*=load]");
      api.accept("twin?file_name=twin.csv", file);
      browser.sees("#transfer", "Another load of this file");
      assertThat(browser.all("#transfer a[href*=record]")).isEmpty();
    }
    browser.sees("#load-problem", "CONSTRAINT_VIOLATION");
  }

  @Test
  void loadsOnceThroughABusyTableAndALostAnswerUnderAnotherRoot() {
    try (Gateway gateway =
        new Gateway(api, Gateway.Mishap.BUSY_TABLE, Gateway.Mishap.LOST_ANSWER)) {
      browser.open(gateway.url());
      browser.drop("retried.csv", Csv.rows(1, 2));
      browser.sees(FRESH_PREVIEW, "create retried");
      browser.click("#send");
      browser.sees("#load-result", "Loaded 2 rows", "An earlier attempt had succeeded");
      assertThat(api.rows("retried")).hasSize(2);
    }
  }

  @Test
  void asksForATokenUntilOneIsAcceptedAndUsesItEverywhere() {
    awaitNoWatchers();
    browser.open(guarded.url());
    browser.type("#token", "wrong", Keys.ENTER);
    browser.sees("#token-dialog", "did not accept");
    browser.type("#token", TOKEN, Keys.ENTER);
    browser.sees("#connection", "Live");

    browser.drop("private.csv", Csv.rows(1, 2));
    browser.sees(FRESH_PREVIEW, "create private");
    browser.click("#send");
    browser.sees("#load-result", "Loaded 2 rows");

    browser.click("#forget-token");
    browser.sees("#token-dialog", "needs a token");
  }

  @Test
  void aTokenThatMayNotReadStillSeesItsTablesColumns() {
    guardedApi.post("inbox", Csv.rows(1, 1)).load();
    browser.open(guarded.url() + "/#/tables/inbox");
    browser.type("#token", PARTNER_TOKEN, Keys.ENTER);
    browser.sees("#table-detail", "note", "may not read");
  }

  @Test
  void pollsWhenWatchersAreRefused() throws Exception {
    awaitNoWatchers();
    WebSocket onlyWatcher =
        Api.HTTP
            .newWebSocketBuilder()
            .header("Authorization", "Bearer " + TOKEN)
            .buildAsync(
                URI.create("ws://127.0.0.1:" + guarded.port() + "/v1/events"),
                new WebSocket.Listener() {})
            .get(1, MINUTES);
    try {
      browser.open(guarded.url() + "/#/history?table=polled");
      browser.type("#token", TOKEN, Keys.ENTER);
      browser.sees("#connection", "Polling");
      browser.sees("#history-list", "No loads");

      Load load = guardedApi.post("polled?file_name=polled.csv", Csv.rows(1, 2)).load();
      browser.sees("#history-list", load.fileName(), "succeeded");
    } finally {
      onlyWatcher.sendClose(WebSocket.NORMAL_CLOSURE, "").get(1, MINUTES);
    }
  }

  @Test
  void everyLoadOptionHasAFieldWithTheServersChoices() {
    EnumSet<LoadOption> setByTheConsole =
        EnumSet.of(LoadOption.LOCK_WAIT, LoadOption.FILE_NAME, LoadOption.DRY_RUN);
    browser.open(open.url());
    for (LoadOption option : EnumSet.complementOf(setByTheConsole)) {
      String field = "#load-form [name=" + option + "]";
      assertThat(browser.all(field)).as(field).isNotEmpty();
      assertThat(browser.all(field + " option:not([value='']), " + field + "[type=radio]"))
          .extracting(choice -> choice.getDomProperty("value"))
          .containsExactlyInAnyOrderElementsOf(option.choices());
    }
  }

  @Test
  void servesItsFilesWithoutATokenUnderAStrictPolicy() {
    for (String path : List.of("", "index.html", "console/main.js", "console/style/base.css")) {
      Api.Answer file = guarded.api().get(path);
      assertThat(file.status()).as(path).isEqualTo(200);
      assertThat(file.header("Cache-Control")).isEqualTo("no-cache");
      assertThat(file.header("Content-Security-Policy"))
          .contains("default-src 'none'", "frame-ancestors 'none'")
          .doesNotContain("unsafe");
      assertThat(
              guarded.api().get(path, "If-Modified-Since", file.header("Last-Modified")).status())
          .isEqualTo(304);
    }
  }

  /** The node has room for one, and an earlier test's may still be closing. */
  private void awaitNoWatchers() {
    eventually(() -> assertThat(guardedApi.get("v1/node").json()).containsEntry("watchers", 0));
  }
}
