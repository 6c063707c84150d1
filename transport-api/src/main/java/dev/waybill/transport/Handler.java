package dev.waybill.transport;

/** An application's work on one message. Returning acknowledges it; throwing has it retried. */
@FunctionalInterface
public interface Handler {
  void handle(Delivery delivery) throws Exception;
}
