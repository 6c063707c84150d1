package dev.waybill.redis.common.connection;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** One link to each node, made when first needed and again when needed after it broke. */
public final class SharedLinks {
  private final RedisServer server;
  private final Dialer dialer;
  private final Map<Integer, CompletableFuture<Link>> bySlot = new ConcurrentHashMap<>();
  private final Map<Node, NodeLink> byNode = new ConcurrentHashMap<>();

  SharedLinks(RedisServer server, Dialer dialer) {
    this.server = server;
    this.dialer = dialer;
  }

  /** The thread on which their replies arrive. */
  public ScheduledExecutorService ioThread() {
    return dialer.ioThread();
  }

  /** The link to the node that holds a key. This never blocks. */
  public CompletableFuture<Link> to(String key) {
    return bySlot.compute(
        server.slotOf(key),
        (slot, known) ->
            known != null && isUsable(known)
                ? known
                : server.dialInBackground(
                    slot, node -> byNode.computeIfAbsent(node, NodeLink::new).get()));
  }

  private static boolean isUsable(CompletableFuture<Link> link) {
    return !link.isDone() || (!link.isCompletedExceptionally() && link.join().isOpen());
  }

  private final class NodeLink {
    private final Node node;
    private @Nullable Link link;

    NodeLink(Node node) {
      this.node = node;
    }

    synchronized Link get() {
      if (link == null || !link.isOpen()) {
        link = server.dial(node, dialer);
      }
      return link;
    }
  }
}
