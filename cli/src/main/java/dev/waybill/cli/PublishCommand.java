package dev.waybill.cli;

import static java.util.Objects.requireNonNull;

import dev.waybill.cli.lines.MessageSource;
import dev.waybill.transport.Message;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Sizes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.core.JacksonException;

@Command(name = "publish", description = "Publish each line of standard input as a message.")
final class PublishCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private TopicArguments target;

  @Option(
      names = "--json",
      description =
          "Read {\"key\": \"k\", \"value\": \"text\", \"headers\": {\"h\": \"v\"}}, with valueBase64 for other bytes.")
  private boolean json;

  private final InputStream in;

  PublishCommand() {
    this(System.in);
  }

  PublishCommand(InputStream in) {
    this.in = in;
  }

  @Override
  @SuppressWarnings("try") // The interrupt hook is used by being open.
  public Integer call() {
    try (Transport transport = Transports.open(target.url)) {
      long maxSize =
          Sizes.parse(
              requireNonNull(transport.settings().get(CommonSettings.MAX_MESSAGE_SIZE.name())));
      PublishTally tally =
          new PublishTally(
              transport.publisher(target.topic), target.topic, spec.commandLine().getErr());
      try (OnInterrupt interrupt = OnInterrupt.exitAfter(tally::finishQuietly);
          tally) {
        publishAll(
            json ? MessageSource.ofJson(in, maxSize) : MessageSource.ofLines(in, maxSize),
            maxSize,
            tally);
      } catch (IOException | JacksonException e) {
        throw new IllegalArgumentException(
            "Cannot read standard input: "
                + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                + ". Give it a file or a pipe.",
            e);
      }
    }
    return ExitCode.AS_EXPECTED;
  }

  private static void publishAll(MessageSource source, long maxSize, PublishTally tally)
      throws IOException {
    for (Message message = source.next(); message != null; message = source.next()) {
      if (message.size() > maxSize) {
        throw new IllegalArgumentException(
            "The message on line "
                + source.line()
                + " has "
                + message.size()
                + " bytes, more than max-message-size="
                + Sizes.format(maxSize)
                + ". Raise that setting in the URL.");
      }
      if (!tally.publish(message, source.line())) {
        return;
      }
    }
  }
}
