package dev.waybill.scenarios.client;

/** A consumer written straight on a broker's client, with no adapter and no handler loop. */
public interface RawConsumer {
  /** Connects and subscribes. What it opens, it gives to {@link Site#closing}. */
  Poll open(Site site, Work work);

  /** One turn of the consumer's loop. */
  interface Poll {
    /** Reads and handles, waiting a moment at most. Returns whether there was anything. */
    boolean once() throws InterruptedException;
  }
}
