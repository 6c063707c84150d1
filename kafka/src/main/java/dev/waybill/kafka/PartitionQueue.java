package dev.waybill.kafka;

import dev.waybill.kafka.KafkaDelivery.State;
import dev.waybill.transport.Delivery;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One partition's records from the poll until their commit is confirmed. {@link Holdings} guards
 * it.
 *
 * <p>It goes by arrival and not by offset, since offsets have holes and start again after a
 * truncation.
 */
final class PartitionQueue {
  /** A position to commit, and how many records it takes out of the batch. */
  record Progress(PartitionQueue queue, OffsetAndMetadata position, int records) {
    /** For a member that goes on, and may hand out a whole batch more. */
    OffsetAndMetadata commit(int batch) {
      return CommitNote.on(position, Math.max(batch, queue.inherited - records));
    }

    /** For a member that gives the partition up. */
    OffsetAndMetadata lastCommit() {
      return CommitNote.on(position, queue.handedOut());
    }
  }

  final TopicPartition partition;

  private final ArrayDeque<KafkaDelivery> open = new ArrayDeque<>();
  private int finished;
  private @Nullable OffsetAndMetadata finishedTo;
  private @Nullable OffsetAndMetadata readTo;
  private @Nullable OffsetAndMetadata committed;

  /** How many records after the confirmed commit an earlier owner may have handed out. */
  private int inherited;

  /** Those of them that are still to be read. */
  private int suspects;

  private long suspectsEnd;

  PartitionQueue(TopicPartition partition) {
    this.partition = partition;
  }

  /** Starts at a commit. Records from {@code end} on are newer than any earlier owner. */
  void start(OffsetAndMetadata commit, long end) {
    finishedTo = commit;
    committed = commit;
    inherited = CommitNote.handedOut(commit);
    suspects = inherited;
    suspectsEnd = end;
  }

  KafkaDelivery add(ConsumerRecord<byte[], byte[]> record) {
    suspects = record.offset() < suspectsEnd ? suspects : 0;
    KafkaDelivery delivery = new KafkaDelivery(this, record, suspects > 0);
    suspects = Math.max(0, suspects - 1);
    open.add(delivery);
    readTo = null;
    return delivery;
  }

  /** The consumer's position, which passes transaction markers and what retention took. */
  void readTo(OffsetAndMetadata position) {
    readTo = position;
  }

  /** The acknowledged prefix, or null if its commit is confirmed already and not {@code always}. */
  @Nullable Progress progress(boolean always, boolean pastLastRecord) {
    KafkaDelivery last = null;
    while (!open.isEmpty() && open.getFirst().state == State.ACKNOWLEDGED) {
      last = open.removeFirst();
      finished++;
    }
    if (pastLastRecord && open.isEmpty() && readTo != null) {
      finishedTo = readTo;
    } else if (last != null) {
      finishedTo = last.after();
    }
    boolean due = always || finished > 0 || !Objects.equals(finishedTo, committed);
    return due && finishedTo != null ? new Progress(this, finishedTo, finished) : null;
  }

  void confirm(Progress progress) {
    finished -= progress.records();
    inherited = Math.max(0, inherited - progress.records());
    committed = progress.position();
  }

  /**
   * How many records after the acknowledged prefix this or an earlier owner may have handed out.
   */
  private int handedOut() {
    return suspects
        + (int)
            open.stream().filter(each -> each.state != State.READY || each.redelivered()).count();
  }

  boolean holdsAny() {
    return open.stream().anyMatch(each -> each.state == State.HELD);
  }

  /**
   * Forgets every record, lists those still held, and returns how many counted towards the batch.
   */
  int drop(List<Delivery> held) {
    int counted = finished;
    for (KafkaDelivery delivery : open) {
      counted += delivery.state == State.READY ? 0 : 1;
      if (delivery.state == State.HELD) {
        held.add(delivery);
      }
      delivery.state = State.DROPPED;
    }
    return counted;
  }

  /** Its released records, oldest first. */
  Stream<KafkaDelivery> released() {
    return open.stream().filter(each -> each.state == State.RELEASED);
  }
}
