package dev.waybill.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.results.Results;
import dev.waybill.reports.Samples;
import dev.waybill.reports.gate.Judgement;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrowserTest {
  private static final String OPEN_CELL = "document.querySelector('dialog[open]')?.id ?? ''";

  @TempDir static Path folder;
  @AutoClose static Browser browser;

  @BeforeAll
  static void start() throws IOException {
    browser = new Browser(folder.resolve("profile"));
  }

  private static String save(Results results) throws IOException {
    return Files.writeString(
            Files.createTempFile(folder, "report", ".html"),
            HtmlReport.render(results, Judgement.NONE))
        .toUri()
        .toString();
  }

  @Test
  void keyboardOpensACellAndEscapeReturnsToItsSquare() throws IOException {
    browser.open(save(Samples.mixed()), 1280, "light");
    browser.evaluate("document.querySelector('.matrix a').focus()");

    browser.press("Tab", 9);
    browser.press("Enter", 13);
    browser.until("location.hash === '#baseline/streams'");
    assertThat(browser.evaluate(OPEN_CELL)).isEqualTo("baseline/streams");
    assertThat(browser.evaluate("document.activeElement.textContent")).isEqualTo("Close");

    browser.press("Escape", 27);
    browser.until("location.hash === ''");
    assertThat(browser.evaluate(OPEN_CELL)).isEmpty();
    assertThat(browser.evaluate("document.activeElement.ariaLabel"))
        .isEqualTo("baseline on streams: clean");
  }

  @Test
  void addressOpensACellWhoseFixLeadsToAnother() throws IOException {
    browser.open(save(Samples.mixed()) + "#subscriber-gone/pubsub", 1280, "light");
    assertThat(browser.evaluate(OPEN_CELL)).isEqualTo("subscriber-gone/pubsub");

    browser.evaluate("document.querySelector('dialog[open] .why a').click()");

    assertThat(browser.evaluate(OPEN_CELL)).isEqualTo("subscriber-gone/streams");
  }

  @ParameterizedTest
  @ValueSource(strings = {"light", "dark"})
  void allTextStandsOutFromItsBackground(String scheme) throws IOException {
    browser.open(save(Samples.mixed()), 1280, scheme);

    try (InputStream script = BrowserTest.class.getResourceAsStream("lowest-contrast.js")) {
      assertThat(Double.parseDouble(browser.evaluate(new String(script.readAllBytes(), UTF_8))))
          .isBetween(4.5, 21.0);
    }
  }

  @Test
  void phoneScrollsTheTablesAndNotThePage() throws IOException {
    browser.open(save(Samples.sparse(4)), 360, "light");

    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo("true");
  }

  @Test
  void cellWithMarkupInItsNameOpensAndRunsNothing() throws IOException {
    browser.open(save(Samples.allText(Samples.MARKUP)), 1280, "light");

    browser.evaluate("document.querySelector('.matrix a').click()");

    assertThat(browser.evaluate("document.querySelector('dialog[open] h2').textContent"))
        .startsWith("<img src=x");
    assertThat(browser.evaluate("document.title")).isEqualTo("Waybill report");
  }
}
