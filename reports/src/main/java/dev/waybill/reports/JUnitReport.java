package dev.waybill.reports;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Words;
import java.io.StringWriter;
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

  static String render(Results results) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      new JUnitReport(xml).suite(results);
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException("Writing to memory cannot fail.", e);
    }
    return text + "\n";
  }

  private void suite(Results results) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    open("\n", "testsuite");
    attribute("name", ("waybill " + results.suite()).strip());
    attribute("tests", results.cells().size());
    attribute("failures", count(results, "failure"));
    attribute("errors", count(results, "error"));
    attribute("skipped", count(results, "skipped"));
    attribute("time", results.seconds());
    for (Cell cell : results.cells()) {
      testCase(cell);
    }
    close("\n");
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

  private static long count(Results results, String element) {
    return results.cells().stream().filter(cell -> element(cell).equals(element)).count();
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
