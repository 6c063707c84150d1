package dev.waybill.brokers.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A free loopback TCP port that stays reserved while its server is down.
 *
 * <p>It lies below the range that the kernel gives to outgoing connections. The reservation is the
 * UDP port of the same number: every Waybill process on the machine respects it, and it ends with
 * its holder.
 */
public final class Port implements AutoCloseable {
  /** The only address on which Waybill listens. */
  public static final String LOOPBACK = "127.0.0.1";

  private static final int LOWEST = 12_000;
  private static final int HIGHEST = 32_000;
  private static final int ATTEMPTS = 1_000;

  private final DatagramSocket reservation;
  private final int number;

  private Port(int number) throws IOException {
    InetSocketAddress address =
        new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], number);
    // Bound but not listening, so a copy inherited by a child that is just starting blocks nobody.
    try (Socket trial = new Socket()) {
      trial.setReuseAddress(true);
      trial.bind(address);
    }
    this.reservation = new DatagramSocket(address);
    this.number = number;
  }

  public static Port reserve() {
    for (int attempt = 1; ; attempt++) {
      try {
        return new Port(ThreadLocalRandom.current().nextInt(LOWEST, HIGHEST));
      } catch (IOException taken) {
        if (attempt == ATTEMPTS) {
          throw new UncheckedIOException(
              "Found no free port on %s between %s and %s: %s"
                  .formatted(LOOPBACK, LOWEST, HIGHEST, taken.getMessage()),
              taken);
        }
      }
    }
  }

  public int number() {
    return number;
  }

  @Override
  public void close() {
    reservation.close();
  }
}
