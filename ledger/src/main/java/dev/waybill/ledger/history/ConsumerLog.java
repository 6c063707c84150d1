package dev.waybill.ledger.history;

/** Records one consumer's steps. Any thread may call it. */
public final class ConsumerLog {
  private final HistoryWriter writer;
  private final int actor;

  ConsumerLog(HistoryWriter writer, int actor) {
    this.writer = writer;
    this.actor = actor;
  }

  /** The consumer is listening, and its group is owed every confirmed message. */
  public void subscribed() {
    writer.append(EventKind.SUBSCRIBED, actor, 0);
  }

  /** A message arrived, perhaps marked by the broker as delivered before. */
  public void received(long id, boolean redelivered) {
    writer.append(EventKind.RECEIVED, redelivered ? NativeFormat.FLAG : 0, actor, id, 0, 0);
  }

  /** The work is done. Record this before acknowledging, or a kill between them is a false loss. */
  public void handled(long id) {
    writer.append(EventKind.HANDLED, actor, id);
  }

  /** The message was acknowledged. */
  public void acked(long id) {
    writer.append(EventKind.ACKED, actor, id);
  }

  /** The message was given up and set aside. */
  public void deadLettered(long id) {
    writer.append(EventKind.DEAD_LETTERED, actor, id);
  }
}
