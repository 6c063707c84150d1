package dev.waybill.redis.common.connection;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.ConnectionFuture;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.CommandHandler;
import io.lettuce.core.protocol.Endpoint;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.resource.NettyCustomizer;
import io.lettuce.core.resource.SocketAddressResolver;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Has Lettuce connect, encrypt and log in, with all of its retrying turned off. */
final class Dialer implements AutoCloseable {
  private final Map<Endpoint, Channel> channels = new ConcurrentHashMap<>();
  private final IoThread io;
  private final RedisClient client;
  private final Duration timeout;
  private final boolean tls;
  private volatile boolean closed;

  Dialer(TransportUrl url, String threadName) {
    timeout = url.get(CommonSettings.TIMEOUT);
    tls = url.get(ConnectionSettings.TLS);
    ClientOptions options = options(timeout, Certificates.of(url));
    io = new IoThread(threadName);
    client =
        RedisClient.create(
            io.lettuceResources()
                // Names are looked up as the rest of the JVM does it, on the thread that dials.
                .socketAddressResolver(SocketAddressResolver.create(InetAddress::getAllByName))
                .nettyCustomizer(new ChannelRegister())
                .build());
    client.setOptions(options);
  }

  EventLoop ioThread() {
    return io.loop();
  }

  /** Blocks for at most the timeout. */
  Link dial(Node node, Login login) {
    ConnectionFuture<StatefulRedisConnection<byte[], byte[]>> connecting =
        client.connectAsync(ByteArrayCodec.INSTANCE, uri(node, login));
    try {
      return link(node, connecting.get(timeout.toNanos(), NANOSECONDS));
    } catch (ExecutionException | TimeoutException | InterruptedException e) {
      var unused = connecting.thenCompose(StatefulRedisConnection::closeAsync);
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      throw DialFailure.explain(e, node, tls, timeout);
    }
  }

  @Override
  public void close() {
    closed = true;
    // Netty can end an event loop with its channels still open.
    for (Channel channel : channels.values()) {
      var unused = channel.close();
    }
    // This ends nothing, since all of it is borrowed, but Lettuce warns if it is left out.
    var unusedShutdown = client.getResources().shutdown();
    io.close();
  }

  private Link link(Node node, StatefulRedisConnection<byte[], byte[]> connection) {
    Object endpoint = ((RedisChannelHandler<?, ?>) connection).getChannelWriter();
    Channel channel = channels.get(endpoint);
    CommandHandler commands = channel == null ? null : channel.pipeline().get(CommandHandler.class);
    if (channel == null || commands == null) {
      var unused = connection.closeAsync();
      throw new TransportException("Redis at " + node + " closed a new connection at once.");
    }
    return new Link(node, connection, channel, commands, timeout);
  }

  private RedisURI uri(Node node, Login login) {
    RedisURI.Builder uri =
        RedisURI.Builder.redis(node.host(), node.port())
            .withSsl(tls)
            .withVerifyPeer(true)
            .withDatabase(login.database())
            .withTimeout(timeout)
            .withClientName("waybill");
    login
        .password()
        .ifPresent(password -> uri.withAuthentication(login.user().orElse("default"), password));
    return uri.build();
  }

  private static ClientOptions options(Duration timeout, SslOptions certificates) {
    return ClientOptions.builder()
        // By default Lettuce resends unanswered commands, which stores a publish twice.
        .autoReconnect(false)
        .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
        // A command that only Lettuce timed out stays armed in Redis; a link closes instead.
        .timeoutOptions(TimeoutOptions.builder().timeoutCommands(false).build())
        .maintNotificationsConfig(MaintNotificationsConfig.disabled())
        .protocolVersion(ProtocolVersion.RESP3)
        .useHashIndexQueue(false)
        .socketOptions(SocketOptions.builder().connectTimeout(timeout).tcpNoDelay(true).build())
        .sslOptions(certificates)
        .build();
  }

  /** Lettuce keeps a connection's channel to itself, and a link needs it to control reading. */
  private final class ChannelRegister implements NettyCustomizer {
    /**
     * The address is resolved already, and a resolver would start Netty's global thread on close.
     */
    @Override
    public void afterBootstrapInitialized(Bootstrap bootstrap) {
      bootstrap.disableResolver();
    }

    @Override
    public void afterChannelInitialized(Channel channel) {
      Endpoint endpoint = channel.pipeline().get(CommandHandler.class).getEndpoint();
      channels.put(endpoint, channel);
      var unused = channel.closeFuture().addListener(done -> channels.remove(endpoint));
      if (closed) {
        unused = channel.close();
      }
    }
  }
}
