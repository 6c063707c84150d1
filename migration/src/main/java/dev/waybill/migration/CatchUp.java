package dev.waybill.migration;

import dev.waybill.kafka.Deadline;
import dev.waybill.migration.copy.Checkpoint;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/** Gives a running copy a moment to reach a point. */
final class CatchUp {
  private static final Duration LOOK_AGAIN = Duration.ofMillis(50);

  private CatchUp() {}

  /** The checkpoint once it is far enough, or as it is after {@code patience}. */
  static Optional<Checkpoint> await(
      Route route, Duration patience, Predicate<Checkpoint> farEnough) {
    Deadline deadline = Deadline.after(patience);
    Optional<Checkpoint> checkpoint = route.checkpoint();
    while (checkpoint.filter(farEnough).isEmpty() && !deadline.passed()) {
      Deadline.after(LOOK_AGAIN).await();
      checkpoint = route.checkpoint();
    }
    return checkpoint;
  }
}
