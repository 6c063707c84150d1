package dev.waybill.cli;

import dev.waybill.scenarios.model.Clients;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Subject;
import dev.waybill.scenarios.plan.TemplateFile;
import dev.waybill.scenarios.probe.Probes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that put a user's program under test. */
final class SubjectOptions {
  @Option(
      names = "--consumer-command",
      paramLabel = "CMD",
      description = "Test this shell command as the consumer. It needs --profile.")
  private @Nullable String command;

  @Option(
      names = "--message-template",
      paramLabel = "FILE",
      description = "The value, or on a stream a JSON object of fields, with {{id}} in it.")
  private @Nullable Path template;

  @Option(
      names = "--topic",
      paramLabel = "NAME",
      description = "The topic that the program reads, if it ignores WAYBILL_TOPIC.")
  private @Nullable String topic;

  @Option(
      names = "--group",
      paramLabel = "NAME",
      description = "The group that the program joins, if it ignores WAYBILL_GROUP.")
  private @Nullable String group;

  @Option(
      names = "--dead-letter-topic",
      paramLabel = "NAME",
      description = "Where the program puts what it gives up on.")
  private @Nullable String deadLetterTopic;

  @Option(
      names = "--drain-timeout",
      paramLabel = "DURATION",
      description = "The silence after which a missing message is lost. Default: 15s.")
  private @Nullable String drainTimeout;

  /** The scenario parameters that these options stand for. */
  Map<String, String> parameters() {
    return drainTimeout == null ? Map.of() : Map.of(Parameters.DRAIN_TIMEOUT.name(), drainTimeout);
  }

  Subject subject(List<Profile> profiles) {
    if (command != null && profiles.isEmpty()) {
      throw new IllegalArgumentException(
          "--consumer-command needs to know which transport the program reads. Add a profile, as in --profile streams.");
    }
    if (command == null && deadLetterTopic != null) {
      throw new IllegalArgumentException(
          "--dead-letter-topic describes a program. Add --consumer-command.");
    }
    if (deadLetterTopic != null && deadLetterTopic.equals(topic)) {
      throw new IllegalArgumentException("--dead-letter-topic and --topic name the same topic.");
    }
    boolean hasFields =
        !profiles.isEmpty() && profiles.stream().map(Profile::provider).allMatch(Probes::hasFields);
    return new Subject(
        Clients.OURS,
        given("--consumer-command", command),
        template == null ? Map.of() : TemplateFile.read(template, hasFields),
        given("--topic", topic),
        given("--group", group),
        given("--dead-letter-topic", deadLetterTopic));
  }

  private static Optional<String> given(String option, @Nullable String text) {
    if (text != null && text.isBlank()) {
      throw new IllegalArgumentException(option + " is empty. Give it a value, or leave it out.");
    }
    return Optional.ofNullable(text);
  }
}
