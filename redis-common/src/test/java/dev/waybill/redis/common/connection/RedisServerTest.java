package dev.waybill.redis.common.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.brokers.Address;
import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisSentinel;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.local.Security;
import dev.waybill.brokers.process.Command;
import dev.waybill.brokers.process.Port;
import dev.waybill.transport.TransportException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisServerTest {
  private static final String PASSWORD = "hunter2-right";

  @AutoClose static final RedisBroker redis = LocalBrokers.forTests().redis();

  @AutoClose
  static final RedisBroker secured =
      LocalBrokers.forTests().securedBy(Security.password(PASSWORD).withTls()).redis();

  @Test
  void eachCommandOfARequestGetsItsOwnReplyOrRefusal() {
    try (RedisServer server = RedisServer.open("redis://" + redis.address() + "/2")) {
      byte[] binary = {0, '\r', '\n', -1};
      Request request =
          Request.of("SET", "k", binary)
              .then("LLEN", "k")
              .then("GET", "k")
              .then("GET", "missing")
              .then("EVAL", "return {1, {}, {'a', {2}}, false}", 0)
              .then("ECHO", "x".repeat(100_000));

      Replies replies = server.send("k", request).join();

      assertThat(replies.refused(1, "WRONGTYPE")).isTrue();
      assertThat(replies.get(2).bytes()).isEqualTo(binary);
      assertThat(replies.get(3).isNull()).isTrue();
      assertThat(replies.get(4).at(2).at(1).at(0).number()).isEqualTo(2);
      assertThat(replies.get(4).at(3).isNull()).isTrue();
      assertThat(replies.get(5).bytes()).hasSize(100_000);
    }
    assertThat(redis.info()).containsKey("db2");
  }

  @Test
  void repliesThatCameBeforeACutAreKept() {
    try (FaultProxy proxy = redis.openProxy();
        RedisServer server = RedisServer.open("redis://" + proxy.address())) {
      Request request = Request.of("ECHO", "first").then("QUIT").then("ECHO", "never");

      Replies replies = server.connect("").join().send(request).join();

      assertThat(replies.get(0).text()).isEqualTo("first");
      assertThat(replies.answered()).isEqualTo(2);
      assertThatThrownBy(() -> replies.get(2)).hasMessageContaining("closed the connection");
    }
  }

  @Test
  void passwordComesFromTheEnvironment() {
    String variable = "PATH";
    secured.command("ACL", "SETUSER", "env", "on", ">" + System.getenv(variable), "+@all");

    try (RedisServer server = RedisServer.open(tlsUrl("env@") + "&password-env=" + variable)) {
      assertThat(server.call("", "ACL", "WHOAMI").text()).isEqualTo("env");
    }
  }

  @Test
  void wrongPasswordIsNamedAndNotShown() {
    assertFailure(tlsUrl(":hunter2-wrong@"), "Check the user and the password");
  }

  @Test
  void serverWithoutHelloIsNamedAndItsEchoOfThePasswordIsNotShown() {
    try (RedisBroker old = LocalBrokers.forTests().redis(Map.of("rename-command", "HELLO GREET"))) {
      assertFailure("redis://:hunter2@" + old.address(), "Redis 7.0 or newer");
    }
  }

  @Test
  void missingPasswordIsNamed() {
    assertFailure(tlsUrl(""), "password-env=NAME");
  }

  @Test
  void certificateOfAnUnknownAuthorityIsRefused() {
    assertFailure("redis://:" + PASSWORD + "@" + secured.address() + "?tls=true", "ca=FILE");
  }

  @Test
  void certificateForAnotherHostIsRefused() {
    try (RedisBroker impostor =
        LocalBrokers.forTests().securedBy(Security.NONE.withTlsForWrongHost()).redis()) {
      assertFailure(
          "redis://" + impostor.address() + "?tls=true&ca=" + Security.ca(), "TLS failed");
    }
  }

  @Test
  void plainTextToATlsPortSuggestsTls() {
    assertFailure("redis://:" + PASSWORD + "@" + secured.address(), "tls=true");
  }

  @Test
  void closedPortIsNamed() {
    try (Port port = Port.reserve()) {
      assertFailure("redis://" + Address.of(port), Address.of(port) + ": Connection refused");
    }
  }

  @Test
  void serverThatNeverAnswersIsGivenUpOn() {
    try (FaultProxy proxy = redis.openProxy()) {
      proxy.silenceAll();

      assertFailure("redis://" + proxy.address() + "?timeout=200ms", "no answer within 200ms");
    }
  }

  @Test
  void plainServerIsNotTakenForAClusterOrASentinel() {
    assertFailure("redis://" + redis.address() + "?cluster=true", "Leave out cluster=true");
    assertFailure("redis://" + redis.address() + "?sentinel=main", "is not a Sentinel");
  }

  @Test
  void clientCertificateOpensAServerThatAsksForOne() {
    try (RedisBroker strict = LocalBrokers.forTests().securedBy(Security.NONE.withTls()).redis()) {
      Map<String, String> config = strict.config();
      strict.command(
          "CONFIG", "SET", "tls-ca-cert-file", Security.ca().toString(), "tls-auth-clients", "yes");
      String url = "redis://" + strict.address() + "?tls=true&ca=" + Security.ca();
      String identity =
          "&client-cert="
              + config.get("tls-cert-file")
              + "&client-key="
              + config.get("tls-key-file");

      assertFailure(url, "client-cert=FILE");
      try (RedisServer server = RedisServer.open(url + identity)) {
        assertThat(server.call("", "PING").text()).isEqualTo("PONG");
      }
    }
  }

  @Test
  void formerMasterIsLeftWhileItStillTakesWrites() {
    try (RedisSentinel servers =
            LocalBrokers.forTests().securedBy(Security.password(PASSWORD)).redisSentinel(Map.of());
        Port dead = Port.reserve()) {
      String url =
          "redis://:"
              + PASSWORD
              + "@"
              + Address.of(dead)
              + ","
              + servers.sentinel().address()
              + "?sentinel=";
      assertFailure(url + "misspelt", "knows no master 'misspelt'");
      try (RedisServer server = RedisServer.open(url + RedisSentinel.MASTER_NAME)) {
        Link old = server.connect("").join();
        // Sentinel now names the other server, and will never tell the first.
        servers.replica().command("REPLICAOF", "NO", "ONE");
        servers.sentinel().command("SENTINEL", "REMOVE", RedisSentinel.MASTER_NAME);
        Address next = servers.replica().address();
        servers
            .sentinel()
            .command(
                "SENTINEL",
                "MONITOR",
                RedisSentinel.MASTER_NAME,
                next.host(),
                Integer.toString(next.port()),
                "1");
        servers.sentinel().command("ACL", "SETUSER", "default", ">" + PASSWORD);

        assertThat(old.ended().join()).hasMessageContaining("no longer the master");
        server.connect("").join().send(Request.of("SET", "k", "v")).join();
        assertThat(servers.replica().command("GET", "k")).isEqualTo("v");
      }
      RedisServer.open(url + RedisSentinel.MASTER_NAME).close();
    }
  }

  @Test
  void noThreadOutlivesAClose() throws IOException {
    String output =
        Command.java(OpenAndClose.class, "redis://localhost:" + redis.address().port())
            .output(Duration.ofSeconds(50));

    assertThat(output).contains("PONG, left: []");
  }

  /** In a JVM of its own, where nothing else uses Netty's global threads. */
  static final class OpenAndClose {
    public static void main(String[] arguments) {
      Set<Thread> before = Thread.getAllStackTraces().keySet();
      String answer;
      try (RedisServer server = RedisServer.open(arguments[0])) {
        answer = server.call("", "PING").text();
      }
      Set<Thread> after = new HashSet<>(Thread.getAllStackTraces().keySet());
      after.removeAll(before);
      System.out.println(answer + ", left: " + after);
    }
  }

  @Test
  void databaseThatDoesNotExistIsNamed() {
    assertFailure("redis://" + redis.address() + "/99", "DB index is out of range");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "redis://|names no server",
        "redis://SERVER,SERVER|several servers",
        "redis://SERVER/orders|no database number",
        "redis://SERVER/1?cluster=true|cluster has only 0",
        "redis://SERVER?cluster=true&sentinel=m|Keep one",
        "redis://SERVER?ca=ca.pem|Add tls=true",
        "redis://SERVER?tls=true&ca=missing.pem|Cannot read ca=missing.pem",
        "redis://SERVER?tls=true&ca=pom.xml|not a PEM certificate",
        "redis://SERVER?tls=true&client-cert=c.pem|Give both",
        "redis://SERVER?password-env=hunter2-unset|not set",
        "redis://:hunter2@SERVER?password-env=PATH|Keep one",
        "memory://|names no Redis"
      })
  void contradictoryUrlIsRefusedBeforeConnecting(String url, String advice) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisServer.open(url.replace("SERVER", redis.address().toString())))
        .withMessageContaining(advice)
        .withMessageNotContaining("hunter2");
  }

  private static String tlsUrl(String login) {
    return "redis://" + login + secured.address() + "?tls=true&ca=" + Security.ca();
  }

  private static void assertFailure(String url, String cause) {
    TransportException failure =
        catchThrowableOfType(TransportException.class, () -> RedisServer.open(url));

    assertThat(failure).hasMessageContaining(cause);
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain("hunter2");
    assertThat(Thread.getAllStackTraces().keySet())
        .extracting(Thread::getName)
        .noneMatch(name -> name.matches("waybill-redis.*|lettuce.*"));
  }
}
