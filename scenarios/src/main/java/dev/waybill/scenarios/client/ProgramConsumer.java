package dev.waybill.scenarios.client;

import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.brokers.process.Command;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.TransportUrl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's program in place of our consumer. It prints {@code ready} and {@code handled ID}, and
 * after the latter waits for a line, which is withheld where the consumer is to be held.
 *
 * <p>Held before handling, its {@code handled} line is not recorded until it is released. To the
 * broker, a kill there is the same as one in the middle of processing.
 */
public final class ProgramConsumer extends GatedConsumer {
  private static final Pattern HANDLED = Pattern.compile("handled\\s+(\\S+)");
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final ConsumerSpec spec;
  private final Consumer<Signal> signals;

  private final ExecutorService handling = Executors.newSingleThreadExecutor();
  private final CompletableFuture<ChildProcess> process = new CompletableFuture<>();

  public ProgramConsumer(ConsumerSpec spec, HistoryWriter history, Consumer<Signal> signals) {
    super(spec, history, signals);
    this.spec = spec;
    this.signals = signals;
  }

  public ChildProcess start(String shellCommand, Path logFile) {
    // Without the trap, SIGTERM would end the shell at once, and the program with it.
    Command command = Command.shell("trap : TERM\n" + shellCommand).log(logFile).onLine(this::read);
    try (Site site = new Site(spec.place())) {
      for (TransportUrl.Host host : site.parsedUrl().hosts().stream().limit(1).toList()) {
        command =
            command
                .environment("WAYBILL_HOST", host.name())
                .environment("WAYBILL_PORT", Integer.toString(host.port().orElse(0)));
      }
      ChildProcess child =
          command
              .environment("WAYBILL_URL", site.url())
              .environment("WAYBILL_TOPIC", site.topic())
              .environment("WAYBILL_GROUP", site.group())
              .environment("WAYBILL_CONSUMER", site.name())
              .environment("PYTHONUNBUFFERED", "1")
              .start();
      process.complete(child);
      var unused = child.onExit().thenRun(handling::shutdownNow);
      return child;
    }
  }

  private void read(String line) {
    Matcher handled = HANDLED.matcher(line.strip());
    if (line.strip().equals("ready")) {
      subscribed();
    } else if (handled.matches()) {
      handling.execute(() -> handle(handled.group(1)));
    } else {
      signals.accept(Signal.note(line));
    }
  }

  private void handle(String id) {
    Message message =
        id.matches("\\d{1,18}")
            ? spec.payloads().message(Long.parseLong(id))
            : Message.of(new byte[0]);
    try {
      work.receiveAndHandle(List.of(message));
      process.join().send("ok");
      signals.accept(Signal.of(Signal.Kind.ACKNOWLEDGED, 1));
    } catch (InterruptedException killed) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  void end() {
    ChildProcess child = process.join();
    child.terminate();
    child.awaitExit(GRACE);
    child.close();
  }
}
