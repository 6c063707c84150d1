package dev.waybill.brokers;

import dev.waybill.brokers.process.Port;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A TCP proxy that fails on demand. Any thread may call it, and a fault is in force when the call
 * returns.
 *
 * <p>TCP never loses the middle of a stream, and a client that was shown one would pair replies
 * with the wrong requests. So a connection that has lost bytes in one direction never carries any
 * in that direction again.
 */
public final class FaultProxy implements AutoCloseable {
  /** Which way bytes travel. */
  public enum Direction {
    TO_SERVER,
    TO_CLIENT
  }

  /** How a connection is ended. Clients tell the two apart. */
  public enum Cut {
    FIN,
    RST
  }

  /** What has passed since the proxy opened. Bytes are counted as they are read. */
  public record Traffic(
      long connections, long bytesToServer, long bytesToClient, long bytesDropped) {}

  private final Route route;
  private final Runnable onClose;
  private final AtomicBoolean closed = new AtomicBoolean();
  // One thread does everything, so links and faults need no locks.
  private final EventLoopGroup thread =
      new MultiThreadIoEventLoopGroup(
          1, new DefaultThreadFactory("waybill-proxy", true), NioIoHandler.newFactory());
  private final ChannelGroup channels = new DefaultChannelGroup(thread.next(), true);
  private final Set<ProxyLink> links = new HashSet<>();
  private final ProxyMeter meter = new ProxyMeter();
  private final ProxyFaults faults = new ProxyFaults();

  /** Listens at the route's entrance, which the caller has reserved until {@code onClose} runs. */
  public FaultProxy(Route route, Runnable onClose) {
    this.route = route;
    this.onClose = onClose;
    ChannelFuture bound =
        new ServerBootstrap()
            .group(thread)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.AUTO_READ, false)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel client) {
                    meter.connected();
                    SocketChannel server = new NioSocketChannel();
                    ProxyLink link = new ProxyLink(client, server, faults, meter, links::remove);
                    links.add(link);
                    link.connect(route.target());
                    channels.add(client);
                    channels.add(server);
                  }
                })
            .bind(route.entrance().toSocketAddress())
            .awaitUninterruptibly();
    channels.add(bound.channel());
    if (!bound.isSuccess()) {
      close();
      throw new BrokerException(
          "The proxy could not listen on %s: %s"
              .formatted(route.entrance(), bound.cause().getMessage()),
          bound.cause());
    }
  }

  /** Listens on a free loopback port. */
  public static FaultProxy to(Address target) {
    Port port = Port.reserve();
    return new FaultProxy(new Route(Address.of(port), target), port::close);
  }

  /** What clients connect to. */
  public Address address() {
    return route.entrance();
  }

  public Traffic traffic() {
    return meter.read();
  }

  /**
   * Ends every connection on both sides, and returns how many there were. New ones are accepted.
   */
  public int cut(Cut how) {
    return onThread(() -> apply(link -> true, link -> link.cut(how)));
  }

  /**
   * Discards all that travels one way, on present and new connections. A close still gets through.
   */
  public void drop(Direction direction) {
    change(() -> faults.drop(direction));
  }

  /**
   * Lets nothing through on the present connections, not even a close, and returns how many there
   * are. New ones work.
   */
  public int silenceExisting() {
    return onThread(() -> apply(link -> true, ProxyLink::silence));
  }

  /** Like {@link #silenceExisting}, but new connections are silent too. */
  public int silenceAll() {
    return onThread(
        () -> {
          faults.silenceNewLinks();
          return apply(link -> true, ProxyLink::silence);
        });
  }

  /** Holds bytes, each way, for the delay plus a random part of the jitter. Their order is kept. */
  public void delay(Duration delay, Duration jitter) {
    change(() -> faults.delay(delay, jitter));
  }

  /**
   * Waits for a text to travel one way, then starts dropping on that connection alone. It fires
   * once. If both directions are the same, the bytes that were read together with the text are
   * dropped with it.
   *
   * @return completes when the first bytes have been dropped
   */
  public CompletableFuture<Void> dropWhen(Direction watched, String text, Direction dropped) {
    ProxyTrigger trigger = new ProxyTrigger(watched, text, dropped);
    change(() -> faults.arm(trigger));
    return trigger.firstDrop();
  }

  /**
   * Lets the request that holds this text reach the server, and drops the replies on its connection
   * from then on.
   */
  public CompletableFuture<Void> dropReplyTo(String text) {
    return dropWhen(Direction.TO_SERVER, text, Direction.TO_CLIENT);
  }

  /**
   * Ends every fault and, in the same step, cuts the connections that were silent or lost bytes.
   * Returns how many those were.
   */
  public int heal(Cut how) {
    return onThread(
        () -> {
          faults.clear();
          return apply(ProxyLink::damaged, link -> link.cut(how));
        });
  }

  /** Heals with a reset, as a host does that gets packets of a connection that it has forgotten. */
  public int heal() {
    return heal(Cut.RST);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      // With no quiet period, the thread can end before it has closed its channels.
      channels.close().awaitUninterruptibly();
      thread.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
      onClose.run();
    }
  }

  private int apply(Predicate<ProxyLink> chosen, Consumer<ProxyLink> fault) {
    List<ProxyLink> victims = links.stream().filter(chosen).toList();
    victims.forEach(fault);
    return victims.size();
  }

  private void change(Runnable change) {
    thread.submit(change).syncUninterruptibly();
  }

  private int onThread(Callable<Integer> task) {
    return thread.submit(task).syncUninterruptibly().getNow();
  }
}
