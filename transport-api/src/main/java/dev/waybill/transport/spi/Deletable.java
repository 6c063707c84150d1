package dev.waybill.transport.spi;

/** An adapter that can remove a topic, which lets a benchmark or a test clean up after itself. */
public interface Deletable {
  /** Removes the topic, its messages and its groups' state. A missing topic is no error. */
  void delete(String topic);
}
