package dev.waybill.scenarios.client;

/** A consumer as the runner steers it, wherever it runs. */
public interface Steerable {
  void arm(Hold hold);

  void release();

  /** Stops it cleanly, and waits for that. */
  void stop();
}
