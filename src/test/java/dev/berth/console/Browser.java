package dev.berth.console;

import static dev.berth.testing.Programs.unchecked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import dev.berth.testing.Api;
import dev.berth.testing.Programs;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium, as a user works it. Elements are named by CSS selectors, and waited for. */
final class Browser implements AutoCloseable {
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--window-size=1280,900",
          "--disable-gpu",
          "--disable-dev-shm-usage",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync");

  private final Path files = Programs.scratch("browser");
  private final Process service;
  private final RemoteWebDriver driver;

  /** Starts the installed browser and driver, or skips the test. Nothing is downloaded. */
  Browser() {
    Path chromium = Programs.findOrSkip("chromium");
    Path chromedriver = Programs.findOrSkip("chromedriver");
    int port = Programs.freePort();
    service =
        Programs.start(
            new ProcessBuilder(chromedriver.toString(), "--port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(files.resolve("driver.log").toFile()));
    URI address = URI.create("http://127.0.0.1:" + port + "/");
    eventually(() -> assertThat(new Api(address).get("status").status()).isEqualTo(200));

    List<String> flags = new ArrayList<>(FLAGS);
    flags.add("--user-data-dir=" + files.resolve("profile"));
    if (new UnixSystem().getUid() == 0) {
      flags.add("--no-sandbox");
    }
    var capabilities =
        new ImmutableCapabilities(
            "goog:chromeOptions", Map.of("binary", chromium.toString(), "args", flags),
            "goog:loggingPrefs", Map.of("browser", "SEVERE"));
    driver = new RemoteWebDriver(unchecked(address::toURL), capabilities, false);
  }

  static void eventually(ThrowingRunnable assertion) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .pollInSameThread()
        .ignoreExceptions()
        .untilAsserted(assertion);
  }

  void open(String url) {
    driver.get(url);
  }

  /** Closes the tab, and with it the page's socket and token. */
  void newTab() {
    String used = driver.getWindowHandle();
    String fresh = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
    driver.switchTo().window(used).close();
    driver.switchTo().window(fresh);
  }

  void choose(String fileName, String content) {
    Path file = unchecked(() -> Files.writeString(files.resolve(fileName), content));
    driver.findElement(By.id("file")).sendKeys(file.toString());
  }

  /** WebDriver cannot drag from the desktop, so this raises the event that a drop would. */
  void drop(String fileName, String content) {
    driver.executeScript(
        """
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([arguments[1]], arguments[0]));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));""",
        fileName,
        content);
  }

  void click(String selector) {
    eventually(() -> find(selector).click());
  }

  void type(String selector, CharSequence... keys) {
    eventually(() -> find(selector).sendKeys(keys));
  }

  /** Presses keys wherever the focus is. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  void sees(String selector, String... texts) {
    eventually(() -> assertThat(find(selector).getText()).contains(texts));
  }

  void hasFocusOn(String selector) {
    eventually(() -> assertThat(driver.switchTo().activeElement()).isEqualTo(find(selector)));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  List<WebElement> all(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  /** Uncaught errors and breaches of the security policy since the last call. */
  List<String> faults() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        // A refusal by the API is logged too, and is no fault of the page's.
        .filter(message -> !message.matches("(?s).*/v1/.*(Failed to load resource|failed:).*"))
        .toList();
  }

  @Override
  public void close() {
    try {
      driver.quit();
    } finally {
      Programs.kill(service);
    }
  }
}
