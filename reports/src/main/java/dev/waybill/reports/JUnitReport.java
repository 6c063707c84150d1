package dev.waybill.reports;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.reports.gate.Judgement;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Words;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** {@code junit.xml}: a test case for each cell, which CI servers can list. */
final class JUnitReport {
  private final XMLStreamWriter xml;

  private JUnitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static String render(Results results, Judgement demands) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      new JUnitReport(xml).suite(results, demands);
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("Writing to memory cannot fail.", e);
    }
    return text + "\n";
  }

  private void suite(Results results, Judgement demands) throws XMLStreamException {
    List<String> elements =
        new ArrayList<>(results.cells().stream().map(JUnitReport::element).toList());
    if (!demands.lines().isEmpty()) {
      elements.add(element(demands));
    }
    xml.writeStartDocument("UTF-8", "1.0");
    open("\n", "testsuite");
    attribute("name", ("waybill " + results.suite()).strip());
    attribute("tests", elements.size());
    attribute("failures", Collections.frequency(elements, "failure"));
    attribute("errors", Collections.frequency(elements, "error"));
    attribute("skipped", Collections.frequency(elements, "skipped"));
    attribute("time", results.seconds());
    for (Cell cell : results.cells()) {
      testCase(cell);
    }
    if (!demands.lines().isEmpty()) {
      gateCase(demands);
    }
    close("\n");
  }

  private void gateCase(Judgement demands) throws XMLStreamException {
    open("\n  ", "testcase");
    attribute("classname", "waybill.gate");
    attribute("name", "requirements and baseline");
    open("\n    ", element(demands).isEmpty() ? "system-out" : element(demands));
    xml.writeCharacters(demands.text());
    close("");
    close("\n  ");
  }

  private void testCase(Cell cell) throws XMLStreamException {
    open("\n  ", "testcase");
    attribute("classname", "waybill." + cell.scenario());
    attribute("name", Words.cell(cell));
    attribute(
        "time",
        String.format(
            Locale.ROOT, "%.3f", cell.timeline() == null ? 0 : cell.timeline().seconds()));
    if (!element(cell).isEmpty()) {
      open("\n    ", element(cell));
      attribute(
          "message", Words.verdict(cell.verdict()) + ": " + requireNonNullElse(cell.reason(), ""));
      close("");
    }
    open("\n    ", "system-out");
    line("Observed", String.join(", ", Observation.phrases(cell)));
    line("Sent", Words.sent(cell.sent()));
    for (Map.Entry<Anomaly, List<String>> each : cell.examples().entrySet()) {
      line("Examples of " + Words.name(each.getKey()), String.join(", ", each.getValue()));
    }
    line("Cause", cell.cause());
    line("Fix", cell.fix() == null ? null : cell.fix().text());
    line("Run again", cell.rerun());
    close("");
    close("\n  ");
  }

  private static String element(Cell cell) {
    return switch (cell.verdict()) {
      case AS_EXPECTED -> "";
      case VIOLATED -> "failure";
      case INCONCLUSIVE -> "error";
      case NOT_APPLICABLE, SKIPPED -> "skipped";
    };
  }

  private static String element(Judgement demands) {
    return switch (demands.outcome()) {
      case PASSED -> "";
      case VIOLATED -> "failure";
      case INCONCLUSIVE -> "error";
    };
  }

  private void line(String label, @Nullable String text) throws XMLStreamException {
    if (text != null) {
      xml.writeCharacters(label + ": " + Words.printable(text) + "\n");
    }
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, Words.printable(value.toString()));
  }

  private void open(String space, String element) throws XMLStreamException {
    xml.writeCharacters(space);
    xml.writeStartElement(element);
  }

  private void close(String space) throws XMLStreamException {
    xml.writeCharacters(space);
    xml.writeEndElement();
  }
}
