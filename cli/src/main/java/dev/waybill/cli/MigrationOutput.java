package dev.waybill.cli;

import dev.waybill.cli.lines.MessageJson;
import dev.waybill.migration.Handover;
import dev.waybill.migration.Plan;
import dev.waybill.migration.Rollback;
import dev.waybill.migration.Status;
import dev.waybill.migration.Verification;
import dev.waybill.migration.copy.Progress;
import dev.waybill.migration.copy.Unit;
import dev.waybill.reports.summary.Words;
import dev.waybill.transport.Message;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Prints what the verbs of {@code waybill migrate} return, for people or as JSON. */
final class MigrationOutput {
  private static final int SAMPLE_CHARACTERS = 300;

  private final PrintWriter out;
  private final PrintWriter err;
  private final CopyProgress progress;
  private final boolean json;
  private final List<String> lines = new ArrayList<>();

  MigrationOutput(PrintWriter out, PrintWriter err, boolean json) {
    this.out = out;
    this.progress = new CopyProgress(err, "lag");
    this.err = err;
    this.json = json;
  }

  CopyProgress progress() {
    return progress;
  }

  /** A rollback also reads the copies in Kafka, so what is unread is not what it will carry. */
  CopyProgress rollbackProgress() {
    return new CopyProgress(err, "offsets to search");
  }

  void plan(Plan plan) {
    line("Backlog    %s", PlainText.number(plan.backlog()));
    line("Guarantee  %s", plan.guarantee());
    section("Groups", plan.groups().stream().map(MigrationOutput::describe).toList());
    plan.sample()
        .ifPresent(
            sample ->
                section("Entry " + sample.id() + " in the target", describe(sample.message())));
    section("Gained", plan.gained());
    section("Lost", plan.lost());
    section("Risks", plan.risks());
    section("Next", plan.next());
    print(plan);
  }

  void status(Status status) {
    line("Copied  %,d", status.copied());
    line("Lag     %s", PlainText.number(status.lag()));
    line(
        "Copy    %s%s",
        status.running() ? "running" : "not running",
        status.lastCommit().map(time -> ", last commit at " + time).orElse(""));
    section("Groups", status.groups().stream().map(MigrationOutput::describe).toList());
    section("Warnings", status.warnings());
    section("Next", status.next());
    print(status);
  }

  /** A copy that followed went at the producers' rate, which says nothing about its own. */
  void copied(Progress copy, boolean followed) {
    double seconds = progress.seconds();
    line(
        "Copied %s in %.1f s%s, %,d in all. Lag %,d.",
        Unit.ENTRY.count(copy.copied()),
        seconds,
        followed
            ? ""
            : String.format(Locale.ROOT, " (%,.0f a second)", (double) copy.copied() / seconds),
        copy.total(),
        copy.lag());
    if (copy.passedOver() > 0) {
      line(
          "Passed over %,d that had come from the target, or that belong to another of its streams.",
          copy.passedOver());
    }
    if (copy.skipped() + copy.gaps() > 0) {
      line(
          "Left out %s, and reported %s.",
          Unit.ENTRY.count(copy.skipped()), Unit.GAP.count(copy.gaps()));
    }
    print(copy);
  }

  void verification(Verification verification) {
    line(
        verification.ok()
            ? "Verified: %s matched by id, content and order."
            : "The two sides differ. %s matched.",
        Unit.ENTRY.count(verification.matched()));
    for (Verification.Found found : verification.faults()) {
      line(
          "  %,d %s: %s",
          found.count(), lowerCase(found.kind()), String.join(", ", found.examples()));
    }
    if (verification.droppedFromSource() > 0) {
      line(
          "%,d more are in the target and no longer in the source, which is no fault.",
          verification.droppedFromSource());
    }
    lines.addAll(verification.notes());
    print(verification);
  }

  void cutover(List<Handover> handovers) {
    handovers.forEach(handover -> describe(handover, "Kafka"));
    print(Map.of("groups", handovers));
  }

  void rollback(Rollback rollback, boolean dryRun) {
    line(
        "%s %s back to the stream.",
        dryRun ? "Would carry" : "Carried", Unit.RECORD.count(rollback.carriedBack()));
    rollback.groups().forEach(handover -> describe(handover, "Redis"));
    if (rollback.leftInKafka() > 0) {
      line(
          "%,d more reached Kafka meanwhile. Stop its producers, and run the rollback again.",
          rollback.leftInKafka());
    }
    print(rollback);
  }

  private void describe(Handover handover, String side) {
    String again = Unit.HANDLED_MESSAGE.count(handover.redelivered());
    line(
        "%s: %s",
        handover.group(),
        switch (handover.outcome()) {
          case MOVED ->
              "moved to " + side + ". " + again + " will come again. Start its consumers there.";
          case WOULD_MOVE ->
              "can move to " + side + ". " + again + " would come again. Nothing was changed.";
          case ALREADY_THERE -> "is on " + side + " already, and was left as it is.";
          case REFUSED -> "refused, and not moved.";
        });
    handover.notes().forEach(note -> line("  %s", note));
    handover.position().forEach((where, at) -> line("  %s at %s", where, at));
  }

  private static String describe(Status.Group group) {
    return group.name()
        + ": on "
        + (group.side() == Status.Home.KAFKA ? "Kafka" : "Redis")
        + " at "
        + group.position()
        + ", pending "
        + group.pending()
        + ", lag "
        + PlainText.number(group.lag());
  }

  private static List<String> describe(Message message) {
    byte[] key = message.key();
    return Stream.concat(
            Stream.of(
                "key     " + (key == null ? "(none)" : PlainText.preview(key, SAMPLE_CHARACTERS)),
                "value   " + PlainText.preview(message.value(), SAMPLE_CHARACTERS)),
            message.headers().stream()
                .map(
                    header ->
                        "header  "
                            + header.name()
                            + " = "
                            + PlainText.preview(header.value(), SAMPLE_CHARACTERS)))
        .toList();
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private void section(String title, List<String> items) {
    PlainText.section(lines, title, items, item -> item);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency.
  private void line(String format, Object... values) {
    lines.add(String.format(Locale.ROOT, format, values));
  }

  private void print(Object result) {
    if (json) {
      SimpleModule ours = new SimpleModule().addSerializer(Message.class, new MessageSerializer());
      out.println(
          JsonMapper.builder()
              .addModule(ours)
              .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
              .build()
              .writerWithDefaultPrettyPrinter()
              .writeValueAsString(result));
    } else {
      lines.forEach(line -> out.println(Words.printable(line)));
    }
    out.flush();
  }

  private static final class MessageSerializer extends ValueSerializer<Message> {
    @Override
    public void serialize(Message message, JsonGenerator generator, SerializationContext context) {
      generator.writeStartObject();
      MessageJson.writeFields(generator, message);
      generator.writeEndObject();
    }
  }
}
