package dev.waybill.reports;

import static dev.waybill.reports.Samples.cell;
import static dev.waybill.reports.Samples.clean;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.ledger.results.ProfileInfo;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.gate.Judgement;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class TextReportsTest {
  @Test
  void terminalShowsWhatWasObservedAndWhyCellsFailed() {
    assertThat(TerminalReport.render(Samples.mixed(), Terminal.NONE))
        .isEqualTo(
            """
                              pubsub             streams
            baseline          clean              clean
            subscriber-gone   lost 900 of 1,000  clean
            crash-before-ack  inconclusive       1 duplicate
            maxlen-trim       not applicable     VIOLATED
                                                 lost 901 of 1,000

            INCONCLUSIVE
              crash-before-ack on pubsub: The fault did not fire.

            VIOLATED
              maxlen-trim on streams: One too many.

            8 cells: 5 as expected, 1 violated, 1 inconclusive, 1 not applicable.
            suite core, seed 7, took 40.0 s, redis 7.0.15
            """);
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 60, 80, 120, 200})
  void terminalLeavesNothingOutAtAnyWidth(int width) {
    Results results = Samples.sparse(35);

    String text = TerminalReport.render(results, new Terminal(width, false));

    assertThat(text.lines()).allMatch(line -> line.length() <= width);
    assertThat(text.split("900", -1).length - 1).isGreaterThanOrEqualTo(results.cells().size());
  }

  @Test
  void narrowTerminalAbbreviatesBeforeItGivesUpTheTable() {
    assertThat(TerminalReport.render(Samples.mixed(), new Terminal(41, false)))
        .contains("crash-before-ack  inconclusive  1 dup\n");
  }

  @Test
  void colourNeedsAConsoleThatWantsIt() {
    assertThat(Terminal.of(Map.of("COLUMNS", "61"), true)).isEqualTo(new Terminal(61, true));
    assertThat(Terminal.of(Map.of("NO_COLOR", "1"), true).colour()).isFalse();
    assertThat(Terminal.of(Map.of("TERM", "dumb"), true).colour()).isFalse();
    assertThat(Terminal.of(Map.of("COLUMNS", "0"), false)).isEqualTo(Terminal.NONE);
    assertThat(TerminalReport.render(Samples.mixed(), new Terminal(80, true)))
        .contains("\033[31mlost 900 of 1,000", "\033[32mclean");
  }

  @Test
  void usersTextCannotSteerTheTerminal() {
    assertThat(TerminalReport.render(Samples.allText(Samples.MARKUP), Terminal.NONE))
        .doesNotContain("\033", "\0")
        .contains("Quick run");
  }

  @Test
  void usersTextStaysTextInMarkdown() {
    Document page = markdown(Samples.allText(Samples.MARKUP));

    assertThat(page.select("img, a, em, h1")).isEmpty();
    assertThat(page.selectFirst("table").select("th")).hasSize(2);
    assertThat(page.wholeText()).contains("<img src=x", "|*a* [b](c)", "&lt;").doesNotContain("@d");
  }

  @Test
  void markdownHoldsTheFullSuiteAndNeverOutgrowsAComment() {
    assertThat(markdown(Samples.sparse(35)).select("h3").eachText())
        .containsExactly("What was observed", "Pitfalls", "Guarantees");
    assertThat(MarkdownReport.render(Samples.sparse(500), Judgement.NONE))
        .hasSizeLessThan(65_536)
        .contains("Cut here");
  }

  @Test
  void junitHasACaseForEachCell() throws Exception {
    Element suite = xml(Samples.mixed());

    assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suite::getAttribute))
        .containsExactly("8", "1", "1", "1");
    assertThat(
            Stream.of("testcase", "failure", "error", "skipped")
                .map(tag -> suite.getElementsByTagName(tag).getLength()))
        .containsExactly(8, 1, 1, 1);
    assertThat(suite.getTextContent()).contains("Observed: lost 900 of 1,000");
  }

  @Test
  void usersTextStaysTextInXml() throws Exception {
    assertThat(xml(Samples.allText(Samples.MARKUP + "\ud800")).getTextContent())
        .contains("<img src=x", "]]>&lt;");
  }

  @Test
  void comparisonSortsScenariosIntoGainsAndLosses() {
    Results results =
        Samples.results(
            cell("gone", "a", 9, 0, 0),
            clean("gone", "b"),
            cell("crash", "a", 9, 0, 0),
            cell("crash", "b", 0, 1, 0),
            cell("trim", "a", 9, 0, 0),
            cell("trim", "b", 8, 0, 0),
            clean("replay", "a").verdict(Verdict.NOT_APPLICABLE, "why"),
            clean("replay", "b"),
            clean("cut", "a"));

    assertThat(Comparison.render(results, "a", "b"))
        .endsWith(
            """
            Gains:
              gone: lost 9 of 1,000 -> clean
              crash: lost 9 of 1,000 -> 1 duplicate (no longer: lost)
              replay: not applicable -> clean

            Loses:
              crash: lost 9 of 1,000 -> 1 duplicate (new: duplicates)

            No change in kind:
              trim: lost 9 of 1,000 -> lost 8 of 1,000

            Not comparable:
              cut: clean -> not run
            """);
    assertThat(Comparison.render(results, "b", "a")).contains("Gains:\n  nothing\n");
    assertThatThrownBy(() -> Comparison.render(results, "a", "bb"))
        .hasMessageContaining("Did you mean 'b'?");
  }

  @Test
  void comparisonDoesNotTakeLuckForADifference() {
    List<Expectation> mayRepeat =
        List.of(new Expectation(Anomaly.DUPLICATES, Expectation.Rule.ALLOWED, "Batches."));
    Results results =
        Samples.results(
            clean("crash", "lucky").expectations(mayRepeat),
            Samples.cell("crash", "unlucky", 0, 144, 0).expectations(mayRepeat),
            clean("crash", "sound"));

    assertThat(Comparison.render(results, "lucky", "unlucky"))
        .contains(
            "Loses:\n  nothing\n",
            "No change in kind:\n  crash: clean, maybe duplicates -> 144 duplicates\n");
    assertThat(Comparison.render(results, "sound", "lucky"))
        .contains("Loses:\n  crash: clean -> clean, maybe duplicates\n");
  }

  @Test
  void comparisonTellsCertainLossFromLossThatDidNotShow() {
    List<Expectation> mayLose =
        List.of(new Expectation(Anomaly.LOST, Expectation.Rule.ALLOWED, "A cap."));
    Results results =
        Samples.results(
            cell("crash", "capped", 0, 5, 0).expectations(mayLose),
            cell("crash", "pubsub", 260, 0, 0));

    assertThat(Comparison.render(results, "capped", "pubsub"))
        .contains("Gains:\n  nothing\n", "Loses:\n  crash: 5 duplicates, maybe lost -> lost 260");
  }

  @Test
  void comparisonTakesNeitherAnEarlyEndNorAHandlerForAChange() {
    ProfileInfo replays = ProfileInfo.of("", "redis-streams", List.of("replay"));
    Results results =
        Samples.results(
            cell("gone", "a", 9, 0, 0),
            cell("gone", "b", 0, 1, 0).verdict(Verdict.VIOLATED, "why").endedEarly(true),
            clean("replay", "a").profileInfo(replays),
            clean("replay", "b")
                .profileInfo(replays)
                .verdict(Verdict.NOT_APPLICABLE, "its handler"));

    assertThat(Comparison.render(results, "a", "b"))
        .contains("Gains:\n  nothing\n", "Loses:\n  nothing\n")
        .doesNotContain("Guarantees lost");
  }

  @Test
  void comparisonNamesAGuaranteeThatNoCountShows() {
    Results results =
        Samples.results(clean("fan-out", "streams").groups(2), clean("fan-out", "list"));

    assertThat(Comparison.render(results, "streams", "list"))
        .contains("Guarantees lost:\n  Several groups each get all\n");
  }

  private static Document markdown(Results results) {
    var tables = List.of(TablesExtension.create());
    return Jsoup.parse(
        HtmlRenderer.builder()
            .extensions(tables)
            .build()
            .render(
                Parser.builder()
                    .extensions(tables)
                    .build()
                    .parse(MarkdownReport.render(results, Judgement.NONE))));
  }

  private static Element xml(Results results) throws Exception {
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(
            new ByteArrayInputStream(JUnitReport.render(results, Judgement.NONE).getBytes(UTF_8)))
        .getDocumentElement();
  }
}
