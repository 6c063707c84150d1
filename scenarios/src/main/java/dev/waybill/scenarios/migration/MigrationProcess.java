package dev.waybill.scenarios.migration;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.brokers.process.Command;
import dev.waybill.migration.Migration;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.stage.InconclusiveException;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.venue.Venue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** One verb of a migration in a process of its own, so that it can be sent SIGKILL. */
public final class MigrationProcess {
  /** What the process does. */
  enum Verb {
    RUN,
    CUTOVER,
    ROLLBACK
  }

  // The URLs may hold passwords, so they stay off the command line.
  private static final String FROM = "WAYBILL_FROM";
  private static final String TO = "WAYBILL_TO";
  private static final String COPIED = "copied ";

  private final Stage stage;
  private final Verb verb;
  private final AtomicLong copied = new AtomicLong(-1);
  private final ChildProcess child;

  MigrationProcess(Stage stage, Verb verb, String group) {
    this.stage = stage;
    this.verb = verb;
    child =
        stage.closing(
            Command.java(MigrationProcess.class, verb.name(), stage.topic(), group)
                .environment(FROM, stage.venue().url(Venue.Link.DIRECT))
                .environment(TO, stage.venue().kafkaUrl())
                .log(stage.setup().log().path())
                .onLine(
                    line -> {
                      if (line.startsWith(COPIED)) {
                        copied.set(Long.parseLong(line.substring(COPIED.length())));
                      }
                    })
                .start());
  }

  /** Waits for something that this process brings about. */
  void await(String what, BooleanSupplier condition) {
    stage.waiter().until(what, () -> !child.alive() || condition.getAsBoolean());
    requireAlive();
    stage.tally().progress();
  }

  void requireAlive() {
    if (!child.alive()) {
      throw new InconclusiveException(
          "'migrate "
              + Labels.of(verb)
              + "' ended by itself. Its log is "
              + stage.setup().log().path()
              + ".");
    }
  }

  /** How many it has said that it committed, or -1. */
  long copied() {
    return copied.get();
  }

  ChildProcess child() {
    return child;
  }

  /** {@code when} ends the sentence of evidence. */
  void kill(String when) {
    stage.faults().begin("migration-killed");
    int status = child.kill();
    if (status == ChildProcess.KILLED) {
      stage
          .faults()
          .prove(
              "'migrate "
                  + Labels.of(verb)
                  + "' (process "
                  + child.pid()
                  + ") died of SIGKILL "
                  + when);
    } else {
      stage
          .faults()
          .misfire(
              "'migrate " + Labels.of(verb) + "' ended with status " + status + " before SIGKILL.");
    }
    stage.faults().heal();
  }

  /**
   * Takes the verb, the topic and a group. It stays until its input closes, so that a signal finds
   * it.
   */
  public static void main(String[] arguments) throws IOException {
    Verb verb = Verb.valueOf(arguments[0]);
    try (Migration migration =
        Migration.of(
                requireNonNull(System.getenv(FROM)),
                requireNonNull(System.getenv(TO)),
                arguments[1])
            .build()) {
      CopyListener listener =
          new CopyListener() {
            @Override
            public void committed(dev.waybill.migration.copy.Progress progress) {
              System.out.println(COPIED + progress.copied());
              while (verb == Verb.ROLLBACK && progress.copied() > 0) {
                LockSupport.park(); // The gate: records are back, and no group has moved.
              }
            }

            @Override
            public void warning(String sentence) {
              System.err.println(sentence);
            }
          };
      switch (verb) {
        case RUN -> migration.run(CopyOptions.FOLLOW, listener);
        case CUTOVER ->
            System.err.println(migration.cutover(List.of(arguments[2]), Rehearsal.NO_REPEATS));
        case ROLLBACK ->
            migration.rollback(List.of(), Rehearsal.NO_REPEATS, CopyOptions.BACKLOG, listener);
      }
      System.in.transferTo(OutputStream.nullOutputStream());
    }
  }
}
