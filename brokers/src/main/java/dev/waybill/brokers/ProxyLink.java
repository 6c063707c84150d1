package dev.waybill.brokers;

import dev.waybill.brokers.FaultProxy.Cut;
import dev.waybill.brokers.FaultProxy.Direction;
import io.netty.channel.socket.SocketChannel;
import java.util.function.Consumer;

/** A client's connection to the proxy and the proxy's matching connection to the server. */
// A failed socket operation closes its channel, which the pipes see.
@SuppressWarnings("FutureReturnValueIgnored")
final class ProxyLink {
  private final SocketChannel client;
  private final SocketChannel server;
  private final ProxyPipe toServer;
  private final ProxyPipe toClient;
  private final Consumer<ProxyLink> onEnd;
  private boolean silent;

  ProxyLink(
      SocketChannel client,
      SocketChannel server,
      ProxyFaults faults,
      ProxyMeter meter,
      Consumer<ProxyLink> onEnd) {
    this.client = client;
    this.server = server;
    this.onEnd = onEnd;
    this.toServer = new ProxyPipe(this, Direction.TO_SERVER, client, server, faults, meter);
    this.toClient = new ProxyPipe(this, Direction.TO_CLIENT, server, client, faults, meter);
    this.silent = faults.silencesNewLinks();
  }

  void connect(Address target) {
    client.pipeline().addLast(toServer);
    server.pipeline().addLast(toClient);
    client.eventLoop().register(server);
    server
        .connect(target.toSocketAddress())
        .addListener(
            attempt -> {
              if (attempt.isSuccess() || silent) {
                toServer.adjustReading();
              } else {
                cut(Cut.RST);
              }
            });
  }

  ProxyPipe pipe(Direction direction) {
    return direction == Direction.TO_SERVER ? toServer : toClient;
  }

  void silence() {
    silent = true;
    toServer.adjustReading();
    toClient.adjustReading();
  }

  boolean silent() {
    return silent;
  }

  boolean damaged() {
    return silent || toServer.losing() || toClient.losing();
  }

  void cut(Cut how) {
    toServer.abandon();
    toClient.abandon();
    end(client, how);
    end(server, how);
    onEnd.accept(this);
  }

  /** Forgets a silent link once neither side is left. */
  void sideClosed() {
    if (!client.isOpen() && !server.isOpen()) {
      onEnd.accept(this);
    }
  }

  private static void end(SocketChannel side, Cut how) {
    if (how == Cut.FIN && side.isActive()) {
      // Closing with bytes unread would send RST. The pipe reads on until the peer closes.
      side.shutdownOutput();
    } else if (side.isOpen()) {
      side.config().setSoLinger(0);
      side.close();
    }
  }
}
