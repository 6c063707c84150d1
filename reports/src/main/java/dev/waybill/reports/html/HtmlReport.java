package dev.waybill.reports.html;

import dev.waybill.ledger.results.Results;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;

/** Renders {@code index.html}. */
public final class HtmlReport {
  private HtmlReport() {}

  /** The whole page. */
  public static String render(Results results) {
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(
            null,
            ContentType.Html,
            HtmlReport.class.getClassLoader(),
            HtmlReport.class.getPackageName())
        .render("page.jte", new Page(results), html);
    return html.toString().stripLeading();
  }
}
