package dev.waybill.scenarios.client;

import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Puts an application's way of publishing in a scenario. The class needs a public constructor with
 * no arguments.
 */
public interface PublisherUnderTest {
  /**
   * Makes the function that publishes one message to {@link Site#topic}. A future that completes
   * counts as confirmed, one that fails with a rejecting {@link PublishException} as rejected, and
   * any other failure as unknown.
   */
  Function<Message, CompletableFuture<?>> create(Site site);
}
