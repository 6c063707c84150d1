package dev.waybill.migration.copy;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waybill.kafka.Deadline;
import dev.waybill.migration.MigrationException;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Copies one source to one target exactly once.
 *
 * <p>It has one way to recover, whether from SIGKILL or from a broker's failure: claim the target,
 * which discards what was not committed, and read on from the checkpoint found there.
 */
public final class Copy {
  private static final Duration IDLE_WAIT = Duration.ofMillis(25);
  private static final Duration HEARTBEAT = Duration.ofSeconds(5);
  private static final Duration RETRY_WAIT = Duration.ofSeconds(1);
  private static final Duration RETRY_FOR = Duration.ofMinutes(2);
  private static final List<Class<?>> LASTING =
      List.of(
          AuthenticationException.class,
          AuthorizationException.class,
          InvalidRecordException.class,
          RecordTooLargeException.class);

  private final Source source;
  private final Target target;
  private final Mapping mapping;
  private final Conversion conversion;
  private final CopyOptions options;
  private final CopyListener listener;
  private final CountDownLatch stop;
  private final String identity = UUID.randomUUID().toString();

  private int claims;
  private Progress progress = Progress.NONE;
  private long totalAtStart = -1;
  private @Nullable Deadline giveUp;

  /** Counting {@code stop} down makes {@link #run} commit what it has read and return. */
  public Copy(
      Source source,
      Target target,
      Mapping mapping,
      Conversion conversion,
      CopyOptions options,
      CopyListener listener,
      CountDownLatch stop) {
    this.source = source;
    this.target = target;
    this.mapping = mapping;
    this.conversion = conversion;
    this.options = options;
    this.listener = listener;
    this.stop = stop;
  }

  /** Whether a checkpoint is fresh enough for the copy that wrote it to be running still. */
  public static boolean seemsRunning(Checkpoint checkpoint) {
    return !checkpoint.finished()
        && System.currentTimeMillis() - checkpoint.writtenMillis() < 2 * HEARTBEAT.toMillis();
  }

  public Progress run() {
    try (source;
        target) {

      // Before claiming, so that a command with the wrong flags does not stop a running copy.
      target.checkpoint().ifPresent(found -> found.layout().requireSame(target.layout(mapping)));
      while (true) {
        try {
          if (claims > 0) {
            requireNotTakenOver();
          }
          copy(claim());
          return progress;
        } catch (TransportException e) {
          awaitRetry(e);
        }
      }
    }
  }

  private Transfer claim() {
    String owner = identity + "/" + ++claims;
    Optional<Checkpoint> found = target.claim(owner);
    // Asked anew on each claim, since the topic may have changed while the broker was away.
    Layout layout = target.layout(mapping);
    Checkpoint checkpoint = found.orElseGet(() -> Checkpoint.first(layout));
    checkpoint.layout().requireSame(layout);
    totalAtStart = totalAtStart < 0 ? checkpoint.copied() : totalAtStart;
    source.resume(checkpoint.position());
    return new Transfer(source, target, conversion, options, listener, owner, checkpoint);
  }

  private void copy(Transfer transfer) {
    // The first commit is at once: it names the new owner to the copy that was fenced.
    Deadline heartbeat = Deadline.after(Duration.ZERO);
    long owed = Long.MAX_VALUE;
    boolean finished = false;
    while (!finished) {
      Batch batch = step(transfer);
      // Producers that are faster than the copy must not keep a run without --follow going.
      owed = Math.min(owed - batch.entries().size(), batch.remaining());
      finished = stop.getCount() == 0 || (owed <= 0 && !options.follow());
      boolean caughtUp = batch.remaining() == 0;
      boolean due = caughtUp || source.isConsumed() || target.isFull();
      if (finished) {
        transfer.finish();
      }
      if (finished || heartbeat.passed() || (due && transfer.hasMoved())) {
        commit(transfer);
        heartbeat = Deadline.after(HEARTBEAT);
      }
      if (!finished && (caughtUp || batch.entries().isEmpty())) {
        pause(IDLE_WAIT);
      }
    }
  }

  private Batch step(Transfer transfer) {
    try {
      Batch batch = source.read();
      transfer.add(batch);
      return batch;
    } catch (MigrationException e) {
      if (transfer.hasMoved()) {
        transfer.finish();
        commit(transfer);
      }
      throw e;
    }
  }

  private void commit(Transfer transfer) {
    Progress step = transfer.commit();
    // From the totals, since a commit whose answer was lost has counted too.
    progress =
        new Progress(
            step.total() - totalAtStart,
            step.total(),
            step.lag(),
            progress.passedOver() + step.passedOver(),
            progress.skipped() + step.skipped(),
            progress.gaps() + step.gaps());
    giveUp = Deadline.after(RETRY_FOR);
    listener.committed(progress);
    transfer.release();
  }

  /** Kafka fences a slow producer as it fences a replaced one. Only the checkpoint tells which. */
  private void requireNotTakenOver() {
    if (target.checkpoint().filter(found -> !found.owner().startsWith(identity)).isPresent()) {
      throw MigrationException.takenOver();
    }
  }

  private void awaitRetry(TransportException failure) {
    target.close();
    if (giveUp == null
        && isCausedBy(
            failure, List.of(ProducerFencedException.class, InvalidProducerEpochException.class))) {
      throw MigrationException.takenOver();
    }
    if (giveUp == null || (giveUp.passed() && !options.follow()) || isCausedBy(failure, LASTING)) {
      throw failure;
    }
    listener.warning(failure.getMessage() + " Resuming from the checkpoint.");
    pause(RETRY_WAIT);
    if (stop.getCount() == 0) {
      throw failure;
    }
  }

  private static boolean isCausedBy(Throwable failure, List<Class<?>> kinds) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .anyMatch(cause -> kinds.stream().anyMatch(kind -> kind.isInstance(cause)));
  }

  private void pause(Duration time) {
    try {
      boolean unused = stop.await(time.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      stop.countDown();
      Thread.currentThread().interrupt();
    }
  }
}
