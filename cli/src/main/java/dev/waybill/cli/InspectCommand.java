package dev.waybill.cli;

import dev.waybill.transport.Inspection;
import dev.waybill.transport.Message;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/** {@code waybill inspect}. */
@Command(
    name = "inspect",
    description = "Shows a topic's backlog, groups, subscribers and risks, and changes nothing.")
final class InspectCommand implements Callable<Integer> {
  private static final int PREVIEW_CHARACTERS = 60;

  @Spec CommandSpec spec;
  @Mixin TopicArguments target;

  @Option(
      names = "--json",
      description = "Print one JSON object. A number that the broker cannot give is null.")
  boolean json;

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
      // Names and values are other people's text, which must not drive the terminal.
      asLines(inspection).forEach(line -> out.println(line.replaceAll("\\p{Cc}", "\uFFFD")));
    }
    out.flush();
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

  private static <T> void section(
      List<String> lines, String title, List<T> items, Function<T, String> text) {
    if (!items.isEmpty()) {
      lines.add("");
      lines.add(title);
      items.forEach(item -> lines.add("  " + text.apply(item)));
    }
  }

  private static String describe(Inspection.Stored stored) {
    Message message = stored.message();
    return Stream.of(
            Optional.of(stored.position()),
            stored.time().map(Instant::toString),
            Optional.ofNullable(message.key()).map(key -> "key " + preview(key)),
            Optional.of(preview(message.value())))
        .flatMap(Optional::stream)
        .collect(Collectors.joining("  "));
  }

  private static String preview(byte[] bytes) {
    String size = "(" + bytes.length + " bytes)";
    return MessageJson.asText(bytes)
        .map(
            text ->
                text.codePointCount(0, text.length()) <= PREVIEW_CHARACTERS
                    ? text
                    : text.substring(0, text.offsetByCodePoints(0, PREVIEW_CHARACTERS))
                        + "... "
                        + size)
        .orElse("binary " + size);
  }

  private static String number(OptionalLong number) {
    return number.isPresent() ? String.format(Locale.ROOT, "%,d", number.getAsLong()) : "unknown";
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
