package dev.waybill.transport.spi;

import dev.waybill.transport.Guarantee;
import dev.waybill.transport.RewindTarget;

/** An adapter that can move a group. One that declares {@link Guarantee#REPLAY} must be. */
public interface Rewindable {
  /** Makes the target the group's next message, creating the group if need be. */
  void rewind(String topic, String group, RewindTarget target);
}
