package dev.waybill.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.FaultProxy.Cut;
import dev.waybill.brokers.FaultProxy.Direction;
import dev.waybill.brokers.FaultProxy.Traffic;
import dev.waybill.brokers.process.Port;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

class FaultProxyTest {
  private record Ends(Socket client, Socket server) {}

  @AutoClose
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  @AutoClose
  private final FaultProxy proxy =
      FaultProxy.to(new Address(Port.LOOPBACK, listener.getLocalPort()));

  private final List<Socket> sockets = new ArrayList<>();

  FaultProxyTest() throws IOException {}

  @AfterEach
  void closeSockets() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  @Test
  void forwardsAndCountsBothWaysAndPassesOnAClose() throws IOException {
    Ends ends = connect();
    passes("pong!", ends.server(), ends.client());
    send(ends.client(), "last");
    ends.client().close();

    assertThat(ends.server().getInputStream()).hasContent("last");
    assertThat(proxy.traffic()).isEqualTo(new Traffic(1, 4, 5, 0));
  }

  @Test
  void finEndsBothStreamsCleanly() throws IOException {
    Ends ends = working();

    assertThat(proxy.cut(Cut.FIN)).isEqualTo(1);

    assertThat(ends.client().getInputStream().read()).isEqualTo(-1);
    assertThat(ends.server().getInputStream().read()).isEqualTo(-1);
    working();
  }

  @Test
  void rstResetsBothSides() throws IOException {
    Ends ends = working();

    proxy.cut(Cut.RST);

    assertReset(ends.client());
    assertReset(ends.server());
  }

  @Test
  void healingCutsOnlyTheConnectionsThatLostBytes() throws IOException {
    Ends idle = working();
    Ends busy = working();
    proxy.drop(Direction.TO_CLIENT);
    send(busy.server(), "gone");
    awaitDropped(4);
    passes("the other way", busy.client(), busy.server());

    assertThat(proxy.heal()).isEqualTo(1);

    assertReset(busy.client());
    passes("still here", idle.server(), idle.client());
  }

  @Test
  void silenceHidesEvenAClose() throws IOException {
    Ends ends = working();
    proxy.silenceExisting();
    send(ends.client(), "gone");
    ends.client().close();
    awaitDropped(4);
    working();

    proxy.heal();

    assertReset(ends.server());
  }

  @Test
  void silenceCanTakeNewConnectionsToo() throws IOException {
    proxy.silenceAll();
    send(connect().client(), "gone");

    awaitDropped(4);
    assertThat(proxy.traffic().bytesToServer()).isZero();
  }

  @Test
  void requestPassesAndOnlyItsConnectionLosesTheReply() throws IOException {
    Ends bystander = working();
    Ends ends = working();
    CompletableFuture<Void> dropped = proxy.dropReplyTo("RPUSH");

    passes("RPU", ends.client(), ends.server());
    passes("SH x", ends.client(), ends.server());
    passes("RPUSH y", bystander.client(), bystander.server());
    passes(":2", bystander.server(), bystander.client());
    assertThat(dropped).isNotDone();
    send(ends.server(), ":1");
    dropped.thenRun(() -> proxy.heal(Cut.FIN)).join();

    assertThat(ends.client().getInputStream()).isEmpty();
  }

  @Test
  void triggerCanDropTheBytesThatSetItOff() throws IOException {
    Ends ends = working();
    CompletableFuture<Void> dropped =
        proxy.dropWhen(Direction.TO_SERVER, "XACK", Direction.TO_SERVER);

    passes("XACK the other way", ends.server(), ends.client());
    send(ends.client(), "XACK");
    dropped.join();
    proxy.heal(Cut.FIN);

    assertThat(ends.server().getInputStream()).isEmpty();
  }

  @Test
  void jitterDelaysButKeepsOrder() throws IOException {
    Ends ends = working();
    Duration delay = Duration.ofMillis(20);
    proxy.delay(delay, Duration.ofMillis(50));
    byte[] sent = new byte[3 << 20];
    new Random(1).nextBytes(sent);
    long startNanos = System.nanoTime();
    passes("late", ends.client(), ends.server());
    assertThat(Duration.ofNanos(System.nanoTime() - startNanos)).isGreaterThanOrEqualTo(delay);

    CompletableFuture<Void> writer = writeAndClose(ends.client(), sent, 1);

    assertThat(ends.server().getInputStream().readAllBytes()).isEqualTo(sent);
    writer.join();
  }

  @Test
  void stalledClientStallsTheServerAndLosesNothing() throws IOException {
    Ends ends = connect();
    int mebibytes = 128;
    CompletableFuture<Void> writer = writeAndClose(ends.server(), new byte[1 << 20], mebibytes);

    await().until(() -> proxy.traffic().bytesToClient() > 0);
    await()
        .during(Duration.ofMillis(500))
        .until(() -> proxy.traffic().bytesToClient() < (32 << 20));

    assertThat(ends.client().getInputStream().transferTo(OutputStream.nullOutputStream()))
        .isEqualTo((long) mebibytes << 20);
    writer.join();
  }

  @RepeatedTest(200)
  void closeEndsSilentConnectionsAndStopsListening() throws IOException {
    Ends ends = working();
    proxy.silenceExisting();

    proxy.close();

    assertThat(ends.client().getInputStream()).isEmpty();
    assertThat(ends.server().getInputStream()).isEmpty();
    assertThatThrownBy(this::open).hasMessageContaining("refused");
  }

  @Test
  void deadServerResetsTheClient() throws IOException {
    listener.close();

    assertThatThrownBy(() -> open().getInputStream().read()).isInstanceOf(SocketException.class);
  }

  private Socket open() throws IOException {
    Socket client = new Socket(InetAddress.getLoopbackAddress(), proxy.address().port());
    sockets.add(client);
    return client;
  }

  private Ends connect() throws IOException {
    Ends ends = new Ends(open(), listener.accept());
    sockets.add(ends.server());
    return ends;
  }

  private Ends working() throws IOException {
    Ends ends = connect();
    passes("hello", ends.client(), ends.server());
    return ends;
  }

  private void awaitDropped(long bytes) {
    await().until(() -> proxy.traffic().bytesDropped() == bytes);
  }

  private static void send(Socket from, String text) throws IOException {
    from.getOutputStream().write(text.getBytes(UTF_8));
  }

  private static void passes(String text, Socket from, Socket to) throws IOException {
    send(from, text);
    assertThat(to.getInputStream().readNBytes(text.length())).asString(UTF_8).isEqualTo(text);
  }

  private static void assertReset(Socket socket) {
    assertThatThrownBy(() -> socket.getInputStream().read()).hasMessageContaining("reset");
  }

  private static CompletableFuture<Void> writeAndClose(Socket socket, byte[] bytes, int times) {
    return CompletableFuture.runAsync(
        () -> {
          try (OutputStream out = socket.getOutputStream()) {
            for (int i = 0; i < times; i++) {
              out.write(bytes);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
