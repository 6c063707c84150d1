package dev.waybill.transport;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Skips a message whose id has been handled before.
 *
 * <p>The id is stored after the handler returns and before the ack is sent, so a lost ack, a
 * redelivered batch and a repeated publish do no work twice. Two windows remain: a crash after the
 * handler's effect and before the id is stored, and two consumers running the same id at once, as
 * when a frozen one loses its lease. Only storing the id in the effect's own transaction closes
 * them.
 */
public final class IdempotentHandler implements Handler {
  private final HandledIds store;
  private final Function<Delivery, String> idOf;
  private final Handler handler;

  /** Handled here while the store was failing: a retry must store these and not run them again. */
  private final Set<String> unstored = ConcurrentHashMap.newKeySet();

  /**
   * {@code idOf} should read an id that the producer chose, since a repeated publish gets a new
   * position.
   */
  public IdempotentHandler(HandledIds store, Function<Delivery, String> idOf, Handler handler) {
    this.store = store;
    this.idOf = idOf;
    this.handler = handler;
  }

  @Override
  public void handle(Delivery delivery) throws Exception {
    String id = idOf.apply(delivery);
    if (!unstored.contains(id)) {
      if (store.contains(id)) {
        return;
      }
      handler.handle(delivery);
      unstored.add(id);
    }
    store.add(id);
    unstored.remove(id);
  }
}
