package dev.waybill.scenarios.bench;

import dev.waybill.transport.Message;

/** A publisher and its consumers, subscribed and ready, on a topic of their own. */
public interface Pipeline extends AutoCloseable {
  /** Where consumers report, from any thread. */
  interface Sink {
    void handled(byte[] value);

    void acknowledged(int messages);

    /** Ends the measurement with this cause. */
    void failed(Throwable cause);
  }

  void publish(Message message);

  /** Nothing more is coming for now, so a client that batches by hand sends what it has. */
  default void pause() {}

  /** Returns once every publish is confirmed. */
  void flush();

  /** Whether the broker keeps acknowledged messages, so that a long run would fill it. */
  boolean accumulates();

  /** Stops the consumers and removes the topic. */
  @Override
  void close();
}
