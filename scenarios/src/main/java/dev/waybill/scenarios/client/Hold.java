package dev.waybill.scenarios.client;

import java.io.Serializable;

/**
 * Where a consumer stops and waits, so that a fault can strike at exactly that point.
 *
 * @param id the message, or {@link #NEXT} for whichever comes
 */
public record Hold(Point point, long id) implements Serializable {
  public static final long NEXT = 0;

  /** A moment in a message's handling. */
  public enum Point {
    BEFORE_HANDLING,
    BEFORE_ACK
  }

  public boolean catches(Point reached, long messageId) {
    return point == reached && (id == NEXT || id == messageId);
  }
}
