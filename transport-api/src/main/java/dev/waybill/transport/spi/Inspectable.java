package dev.waybill.transport.spi;

import dev.waybill.transport.Inspection;

/** An adapter that can describe a topic. */
public interface Inspectable {
  /** Creates and changes nothing, and reads at most {@code oldest} messages, which may be 0. */
  Inspection inspect(String topic, int oldest);
}
