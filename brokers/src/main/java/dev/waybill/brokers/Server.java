package dev.waybill.brokers;

import java.nio.file.Path;
import java.util.Optional;

/** The process or container behind a {@link Broker}. Each source supplies its own kind. */
public interface Server extends AutoCloseable {
  /** Whether Waybill started it, and so may harm it. */
  default boolean throwaway() {
    return true;
  }

  /** Starts it on the same ports and data as before, and does not wait for it to listen. */
  void start();

  /** How it ended, such as "exit status 1". Empty while it runs. */
  Optional<String> ending();

  /** Sends SIGKILL and returns the evidence. */
  String kill();

  /** Stops it from running without closing its sockets, and returns the evidence. */
  String freeze();

  void thaw();

  /** Kills it and discards what it had not synced to disk, and returns the evidence. */
  default String cutPower() {
    throw new UnavailableException(
        "This broker was not started on a disk of its own, so its power cannot be cut.");
  }

  Optional<Path> log();

  /** Ends it and removes its data. The log stays. */
  @Override
  void close();
}
