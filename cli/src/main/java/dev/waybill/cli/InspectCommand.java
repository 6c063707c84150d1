package dev.waybill.cli;

import static dev.waybill.cli.PlainText.number;
import static dev.waybill.cli.PlainText.preview;
import static dev.waybill.cli.PlainText.section;

import dev.waybill.cli.lines.MessageJson;
import dev.waybill.reports.summary.Words;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Message;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

@Command(
    name = "inspect",
    description = "Show a topic's backlog, groups, subscribers and risks, and change nothing.")
final class InspectCommand implements Callable<Integer> {
  private static final int PREVIEW_CHARACTERS = 60;

  @Spec private CommandSpec spec;
  @Mixin private TopicArguments target;

  @Option(
      names = "--json",
      description = "Print one JSON object. A number that the broker cannot give is null.")
  private boolean json;

  @Override
  public Integer call() {
    Inspection inspection;
    try (Transport transport = Transports.open(target.url)) {
      inspection = transport.inspect(target.topic);
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(asJson(inspection));
    } else {

      asLines(inspection).forEach(line -> out.println(Words.printable(line)));
    }

    return ExitCode.AS_EXPECTED;
  }

  private List<String> asLines(Inspection inspection) {
    List<String> lines = new ArrayList<>();
    lines.add("Topic        " + target.topic);
    lines.add("Backlog      " + number(inspection.backlog()));
    lines.add("Subscribers  " + number(inspection.subscribers()));
    section(
        lines,
        "Groups",
        inspection.groups(),
        group ->
            group.name()
                + ": lag "
                + number(group.lag())
                + ", pending "
                + number(group.pending())
                + ", stranded "
                + number(group.stranded()));
    section(lines, "Oldest messages", inspection.oldest(), InspectCommand::describe);
    section(lines, "Risks", inspection.risks(), risk -> risk);
    return lines;
  }

  private static String describe(Inspection.Stored stored) {
    Message message = stored.message();
    return Stream.of(
            Optional.of(stored.position()),
            stored.time().map(Instant::toString),
            Optional.ofNullable(message.key())
                .map(key -> "key " + preview(key, PREVIEW_CHARACTERS)),
            Optional.of(
                MessageJson.isOnlyHeaders(message)
                    ? headersOf(message)
                    : preview(message.value(), PREVIEW_CHARACTERS)))
        .flatMap(Optional::stream)
        .collect(Collectors.joining("  "));
  }

  private static String headersOf(Message message) {
    return message.headers().stream()
        .map(header -> header.name() + "=" + preview(header.value(), PREVIEW_CHARACTERS))
        .collect(Collectors.joining(" "));
  }

  private String asJson(Inspection inspection) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out =
        JsonMapper.shared().writerWithDefaultPrettyPrinter().createGenerator(text)) {
      out.writeStartObject().writeStringProperty("topic", target.topic);
      out.writePOJOProperty("backlog", inspection.backlog());
      out.writePOJOProperty("subscribers", inspection.subscribers());
      out.writePOJOProperty("groups", inspection.groups());
      out.writeArrayPropertyStart("oldest");
      for (Inspection.Stored stored : inspection.oldest()) {
        out.writeStartObject().writeStringProperty("position", stored.position());
        out.writePOJOProperty("time", stored.time());
        MessageJson.writeFields(out, stored.message());
        out.writeEndObject();
      }
      out.writeEndArray().writePOJOProperty("risks", inspection.risks()).writeEndObject();
    }
    return text.toString();
  }
}
