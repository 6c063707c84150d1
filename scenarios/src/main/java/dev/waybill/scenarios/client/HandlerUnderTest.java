package dev.waybill.scenarios.client;

import dev.waybill.transport.Handler;

/**
 * Puts an application's handler in a scenario. The class needs a public constructor with no
 * arguments, because a consumer that gets a signal runs in a process of its own.
 */
public interface HandlerUnderTest {
  /**
   * Makes the handler of one consumer.
   *
   * @param effect call it wherever the real handler has its effect, such as charging a card. Each
   *     call counts as one handling
   */
  Handler create(Site site, Handler effect);
}
