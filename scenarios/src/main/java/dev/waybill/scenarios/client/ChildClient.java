package dev.waybill.scenarios.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.process.Command;
import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Transports;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The main class of a consumer or publisher that will get a signal, and the orders that it takes on
 * standard input. It stops cleanly when that input ends.
 */
public final class ChildClient {
  public static final String RELEASE = "release";

  // The spec holds the URL and its password, so it stays off the command line.
  private static final String SPEC = "WAYBILL_CLIENT";
  private static final String PATIENT_URL = "WAYBILL_PATIENT_URL";

  private ChildClient() {}

  /**
   * The command that runs a {@link ConsumerSpec} or a {@link PublisherSpec}.
   *
   * @param patientUrl the same transport with a long timeout. The child opens it once beforehand,
   *     since a new JVM's first connection mostly loads classes, which on busy cores outlasts a
   *     scenario's timeout.
   */
  public static Command command(Serializable spec, String patientUrl) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(spec);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Command.java(ChildClient.class)
        .environment(PATIENT_URL, patientUrl)
        .environment(SPEC, Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }

  public static String armOrder(Hold hold) {
    return hold.point() + " " + hold.id();
  }

  /** The order to publish these ids. The child answers with READY once it has sent them all. */
  public static String sendOrder(long first, long last) {
    return first + " " + last;
  }

  public static void main(String[] arguments) {
    try (BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        ObjectInputStream in =
            new ObjectInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(System.getenv(SPEC))))) {
      Object spec = in.readObject();
      Transports.open(requireNonNull(System.getenv(PATIENT_URL))).close();
      if (spec instanceof ConsumerSpec consumer) {
        consume(consumer, orders.lines());
      } else {
        publish((PublisherSpec) spec, orders.lines());
      }
    } catch (IOException | ClassNotFoundException | RuntimeException e) {
      tell(Signal.note(e.toString()));
      System.exit(1);
    }
    System.exit(0);
  }

  private static void consume(ConsumerSpec spec, Stream<String> orders) {
    try (HistoryWriter history = HistoryWriter.open(Path.of(spec.history()))) {
      RecordingConsumer consumer = RecordingConsumer.start(spec, history, ChildClient::tell);
      orders.forEach(
          order -> {
            String[] words = order.split(" ", -1);
            if (order.equals(RELEASE)) {
              consumer.release();
            } else {
              consumer.arm(new Hold(Hold.Point.valueOf(words[0]), Long.parseLong(words[1])));
              tell(Signal.of(Signal.Kind.READY, 0));
            }
          });
      consumer.stop();
    }
  }

  private static void publish(PublisherSpec spec, Stream<String> orders) {
    RecordingPublisher.Outcomes outcomes =
        new RecordingPublisher.Outcomes() {
          @Override
          public void confirmed(long id, Receipt receipt) {
            tell(Signal.of(Signal.Kind.ACKNOWLEDGED, id));
          }

          @Override
          public void failed(long id, PublishException.Outcome outcome, String why) {
            tell(new Signal(Signal.Kind.FAILED, id, why));
          }
        };
    try (HistoryWriter history = HistoryWriter.open(Path.of(spec.history()));
        RecordingPublisher publisher = new RecordingPublisher(spec, history, outcomes)) {
      orders.forEach(
          order -> {
            String[] ids = order.split(" ", -1);
            LongStream.rangeClosed(Long.parseLong(ids[0]), Long.parseLong(ids[1]))
                .forEach(id -> publisher.send(id, System.nanoTime()));
            tell(Signal.of(Signal.Kind.READY, 0));
          });
    }
  }

  private static void tell(Signal signal) {
    System.out.println(signal.toLine());
  }
}
