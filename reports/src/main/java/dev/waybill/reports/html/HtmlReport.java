package dev.waybill.reports.html;

import dev.waybill.ledger.results.Results;
import dev.waybill.reports.gate.Judgement;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;

/** Renders {@code index.html}. */
public final class HtmlReport {
  private HtmlReport() {}

  /** The whole page, with what a gate demanded of the results at its top. */
  public static String render(Results results, Judgement demands) {
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(
            null,
            ContentType.Html,
            HtmlReport.class.getClassLoader(),
            HtmlReport.class.getPackageName())
        .render("page.jte", new Page(results, demands), html);
    return html.toString().stripLeading();
  }
}
