package dev.waybill.ledger.history;

/** Records one producer's publishes. Any thread may call it. */
public final class ProducerLog {
  private final HistoryWriter writer;
  private final int actor;

  ProducerLog(HistoryWriter writer, int actor) {
    this.writer = writer;
    this.actor = actor;
  }

  /**
   * A publish is about to begin.
   *
   * @param key the key's number, or {@link Event#NO_KEY}
   * @param dueNanos when it should have begun, which is where latency is measured from
   */
  public void send(long id, int key, long dueNanos) {
    writer.append(EventKind.SEND, 0, actor, id, key, dueNanos);
  }

  /** The broker has the message. */
  public void confirmed(long id) {
    writer.append(EventKind.CONFIRMED, actor, id);
  }

  /** The broker certainly does not have the message. */
  public void rejected(long id) {
    writer.append(EventKind.REJECTED, actor, id);
  }

  /** No answer came. */
  public void unknown(long id) {
    writer.append(EventKind.UNKNOWN, actor, id);
  }
}
