package dev.waybill.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.results.Results;
import dev.waybill.reports.Samples;
import dev.waybill.reports.gate.Gate;
import dev.waybill.reports.gate.Judgement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class HtmlReportTest {
  private static Document page(Results results) {
    return Jsoup.parse(HtmlReport.render(results, Judgement.NONE));
  }

  @Test
  void expectedLossIsShownAsALoss() {
    Element square = page(Samples.mixed()).selectFirst(".matrix a[href='#subscriber-gone/pubsub']");

    assertThat(square.text()).isEqualTo("lost 900 of 1,000 800 destroyed, 100 skipped");
    assertThat(square.classNames()).containsExactly("square", "loss");
  }

  @Test
  void failedRequirementStandsAboveTheMatrixAsText() {
    Results results =
        Samples.results(Samples.cell("gone", "<b>a", 9, 0, 0), Samples.clean("gone", "b"));
    Judgement demands = Gate.of(List.of("no-loss"), List.of(), null, false).demands(results);

    Element gate = Jsoup.parse(HtmlReport.render(results, demands)).selectFirst(".gate.violated");

    assertThat(gate.select("p").eachText())
        .containsExactly("Required no-loss: FAILED in 1 of 2 cells.");
    assertThat(gate.select("li").eachText())
        .containsExactly("gone on <b>a breaks no-loss: lost 9 of 1,000");
    assertThat(page(results).select(".gate")).isEmpty();
  }

  @Test
  void openedCellTellsItsWholeStory() {
    Element cell = page(Samples.mixed()).getElementById("subscriber-gone/pubsub");

    assertThat(cell.text())
        .contains(
            "text evidence",
            "text cause",
            "text fix streams: clean",
            "2.500 s sent by text",
            "never handled",
            "text=text",
            "waybill run text",
            "800 destroyed, 100 skipped");
    assertThat(cell.select("svg .band, svg .published, svg .handled, svg .backlog, svg .lane"))
        .hasSize(5);
    assertThat(cell.select("svg text").eachText()).contains("0 s", "30 s", "1,000");
  }

  @Test
  void everyLinkLeadsSomewhereAndEveryCellIsLinked() {
    Document page = page(Samples.sparse(35));
    Set<String> targets = new HashSet<>(page.select("a[href^=#]:not(.close)").eachAttr("href"));

    assertThat(targets)
        .containsExactlyInAnyOrderElementsOf(
            page.select("[id]").eachAttr("id").stream().map(id -> "#" + id).toList());
    assertThat(page.select("[src], link")).isEmpty();
  }

  @Test
  void fullSuiteStaysUnderFiveMegabytes() {
    assertThat(HtmlReport.render(Samples.sparse(35), Judgement.NONE).getBytes(UTF_8))
        .hasSizeLessThan(5_000_000);
  }

  @Test
  void usersTextStaysText() {
    Document page = page(Samples.allText(Samples.MARKUP));

    assertThat(page.select("img, [onerror]")).isEmpty();
    assertThat(page.selectFirst(".matrix").text()).contains("<img src=x");
    assertThat(page.select("a").eachAttr("href"))
        .allMatch(link -> link.startsWith("#") || link.startsWith("./"));
  }
}
