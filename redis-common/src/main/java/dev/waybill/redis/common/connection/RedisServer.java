package dev.waybill.redis.common.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.waybill.transport.TransportException;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import io.lettuce.core.cluster.SlotHash;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/**
 * The Redis that a URL names: one server, the master that Sentinels point at, or a cluster.
 *
 * <p>Each call names a key, which picks the node in a cluster. A broken connection fails the calls
 * that it carried and is replaced for the next one. Any thread may call. It has one lasting thread,
 * one more once {@link #publishing} is used, and one more under Sentinel.
 */
public final class RedisServer implements AutoCloseable {
  private final Login login;
  private final boolean cluster;
  private final Dialer dialer;
  private final Dialer publishingDialer;
  private final Topology topology;
  private final OwnThreads dialingThreads = new OwnThreads("waybill-redis-connect");
  private final ExecutorService dialing =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 1, SECONDS, new SynchronousQueue<>(), dialingThreads);
  private final SharedLinks commands;
  private final SharedLinks publishing;

  private RedisServer(TransportUrl url) {
    ConnectionSettings.check(url);
    List<Node> nodes = ConnectionSettings.nodes(url);
    Login sentinelLogin = ConnectionSettings.sentinelLogin(url);
    login = ConnectionSettings.login(url);
    cluster = url.get(ConnectionSettings.CLUSTER);
    dialer = new Dialer(url, "waybill-redis-io");
    publishingDialer = new Dialer(url, "waybill-redis-publish");
    commands = new SharedLinks(this, dialer);
    publishing = new SharedLinks(this, publishingDialer);
    if (url.isSet(ConnectionSettings.SENTINEL)) {
      String master = url.get(ConnectionSettings.SENTINEL);
      topology = new SentinelTopology(dialer, nodes, master, sentinelLogin);
    } else {
      topology = cluster ? new ClusterTopology(dialer, nodes, login) : slot -> nodes.get(0);
    }
  }

  /**
   * Connects to the server of any Redis adapter's URL.
   *
   * @throws TransportException if it cannot be reached or refuses the login
   */
  public static RedisServer open(TransportUrl url) {
    RedisServer server = new RedisServer(url);
    try {
      server.commands.to("").join();
      server.dialing.execute(server.topology::watch);
      return server;
    } catch (CompletionException e) {
      server.close();
      throw failureOf(e);
    }
  }

  /** The same for a {@code redis://} URL, or that of a Redis adapter on the class path. */
  public static RedisServer open(String url) {
    boolean plain = TransportUrl.schemeOf(url).equals(PlainRedis.SCHEME);
    TransportProvider provider = plain ? new PlainRedis() : Transports.provider(url);
    if (provider.server() != TransportProvider.Server.REDIS) {
      throw new IllegalArgumentException(
          provider.scheme() + ":// names no Redis. Write redis://HOST:PORT.");
    }
    return open(TransportUrl.parse(url, provider));
  }

  /**
   * Runs one command that does not block, and waits for its reply. See {@link Request#then} for how
   * words are written.
   *
   * @throws TransportException if Redis refuses it or does not answer
   */
  public Reply call(String key, Object... words) {
    Replies replies = send(key, Request.of(words)).join();
    Refusal refusal = replies.refusal(0);
    if (refusal != null) {
      throw new TransportException(
          "Redis refused a command on '" + key + "': " + refusal.explained());
    }
    return replies.last();
  }

  /**
   * Sends commands that do not block. The future never fails. Requests that are in flight together
   * have no order; for that, and for blocking commands, {@link #connect} a link.
   */
  public CompletableFuture<Replies> send(String key, Request request) {
    return commands
        .to(key)
        .thenCompose(link -> link.send(request))
        .exceptionally(failure -> Replies.neverSent(request, failureOf(failure)));
  }

  /** Opens a connection of the caller's own to the node that holds a key. */
  public CompletableFuture<Link> connect(String key) {
    return dialInBackground(slotOf(key), node -> dial(node, dialer));
  }

  /** The time in epoch milliseconds on the node that holds a key, by which its leases run. */
  public long millisOn(String key) {
    Reply time = call(key, "TIME");
    return time.at(0).number() * 1000 + time.at(1).number() / 1000;
  }

  /** The key's cluster slot; 0 for every key outside a cluster. */
  public int slotOf(String key) {
    return cluster ? SlotHash.getSlot(key.getBytes(UTF_8)) : 0;
  }

  /**
   * Links with an I/O thread of their own. So an ack or a renewal never waits behind a backlog of
   * publishes, a WAIT, or an application's callback on a publish.
   */
  public SharedLinks publishing() {
    return publishing;
  }

  /** Why a future from {@link #connect} or {@link SharedLinks} failed. */
  public static TransportException failureOf(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    return cause instanceof TransportException known
        ? known
        : new TransportException("Could not connect to Redis: " + cause, cause);
  }

  /** Closes every connection, failing what is unanswered, and ends the threads. */
  @Override
  public void close() {
    dialing.shutdownNow();
    dialer.close();
    publishingDialer.close();
    dialingThreads.awaitEnd();
  }

  CompletableFuture<Link> dialInBackground(int slot, Function<Node, Link> how) {
    try {
      return CompletableFuture.supplyAsync(() -> how.apply(topology.locate(slot)), dialing);
    } catch (RejectedExecutionException e) {
      return CompletableFuture.failedFuture(
          new TransportException("The connection to Redis has been closed.", e));
    }
  }

  Link dial(Node node, Dialer via) {
    Link link = null;
    try {
      link = via.dial(node, login);
      requireLoaded(link);
      topology.verify(link);
      link.onFault(topology::doubt);
      return link;
    } catch (TransportException e) {
      topology.doubt();
      if (link != null) {
        link.close();
      }
      throw e;
    }
  }

  /** A server that is starting lets clients log in, and then refuses all they ask. */
  private static void requireLoaded(Link link) {
    if (link.send(Request.of("PING")).join().refused(0, "LOADING")) {
      throw new TransportException("Redis at " + link.node() + " is still loading its data.");
    }
  }
}
