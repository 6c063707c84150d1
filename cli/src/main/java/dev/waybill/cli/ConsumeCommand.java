package dev.waybill.cli;

import static java.util.Objects.requireNonNull;

import dev.waybill.cli.lines.MessageSink;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Setting;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "consume",
    description = "Print each message as a line, and acknowledge only what was printed.")
final class ConsumeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private TopicArguments target;

  @Option(
      names = "--group",
      paramLabel = "G",
      description =
          "Share the messages with this group's other members. Without it, get a copy of what is published from now on.")
  private @Nullable String group;

  @Option(names = "--count", paramLabel = "N", description = "Stop after N messages.")
  private long count = Long.MAX_VALUE;

  @Option(
      names = "--idle",
      paramLabel = "DURATION",
      description = "Stop when nothing has come for this long.")
  private @Nullable String idle;

  @Option(names = "--json", description = "Print key, value and headers as one JSON object a line.")
  private boolean json;

  private final OutputStream out;

  ConsumeCommand() {
    // Not System.out, which hides a failed write: the message would be acknowledged and gone.
    this(StandardOutput.STREAM);
  }

  ConsumeCommand(OutputStream out) {
    this.out = out;
  }

  @Override
  @SuppressWarnings("try") // The interrupt hook is used by being open.
  public Integer call() throws IOException {
    if (count < 1) {
      throw new IllegalArgumentException(
          "--count is " + count + ". Give 1 or more, or leave it out for no limit.");
    }
    Optional<Duration> idleLimit =
        Optional.ofNullable(idle).map(Setting.duration("--idle", "")::parse);
    if (group == null && !Transports.guarantees(target.url).has(Guarantee.BROADCAST)) {
      throw new IllegalArgumentException(
          "This transport cannot broadcast: reading takes each message from its other consumers. To do that, give --group G. To look without taking, use waybill inspect.");
    }
    Subscription subscription =
        group == null
            ? Subscription.broadcast(target.topic)
            : Subscription.shared(target.topic, group);
    PrintWriter err = spec.commandLine().getErr();
    try (Transport transport = Transports.open(urlForCount())) {
      Receiver receiver = transport.receiver(subscription);
      Printer printer = new Printer(receiver, new MessageSink(out, json), err, count);
      try (OnInterrupt interrupt = new OnInterrupt(printer::stop);
          receiver) {
        err.println("Subscribed to '" + target.topic + "'.");

        printer.run(idleLimit, () -> transport.inspect(target.topic));
      }
    }
    return ExitCode.AS_EXPECTED;
  }

  /** A message that is fetched and handed back counts as delivered, so fetch no more than asked. */
  private String urlForCount() {
    long batch =
        Long.parseLong(
            requireNonNull(Transports.settings(target.url).get(CommonSettings.BATCH.name())));
    return count >= batch
        ? target.url
        : target.url.strip() + (target.url.contains("?") ? "&" : "?") + "batch=" + count;
  }
}
