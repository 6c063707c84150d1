package dev.waybill.kafka;

import static dev.waybill.kafka.Fixture.newName;
import static dev.waybill.kafka.Fixture.numbers;
import static dev.waybill.kafka.Fixture.publish;
import static dev.waybill.kafka.Fixture.take;
import static dev.waybill.kafka.Fixture.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.local.Security;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.Transports;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecuredBrokerTest {
  private static final String PASSWORD = "pa ss@w/ord";

  @AutoClose
  private static final KafkaBroker SECURED =
      LocalBrokers.forTests()
          .securedBy(Security.user("app", PASSWORD).withTls())
          .kafka(
              Map.of(
                  "listener.name.direct.sasl.enabled.mechanisms",
                  "PLAIN,SCRAM-SHA-512",
                  "listener.name.direct.scram-sha-512.sasl.jaas.config",
                  ScramLoginModule.class.getName() + " required;"));

  @Test
  void loginInTheUrlWorksOverTls() {
    assertRoundTrip("kafka://app:pa%20ss%40w%2Ford@" + SECURED.address() + "?ca=" + Security.ca());
  }

  @Test
  void scramLoginWorksWithAPasswordThatNeedsQuoting() {
    var credential = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    var user = new UserScramCredentialUpsertion("salted", credential, "a\"b\\c é");
    SECURED.answer(SECURED.admin().alterUserScramCredentials(List.of(user)).all());
    String url =
        "kafka://salted:a%22b%5Cc%20%C3%A9@"
            + SECURED.address()
            + "?sasl.mechanism=SCRAM-SHA-512&ca="
            + Security.ca();

    // The controller answers before the broker has heard of the user.
    await()
        .atMost(Fixture.PATIENCE)
        .ignoreException(TransportException.class)
        .untilAsserted(() -> Transports.open(url).close());
    assertRoundTrip(url);
  }

  @Test
  void ordinaryClientPropertiesFileWorks(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("client.properties");
    Properties properties = new Properties();
    properties.putAll(SECURED.clientProperties());
    try (OutputStream out = Files.newOutputStream(file)) {
      properties.store(out, null);
    }
    assertRoundTrip("kafka://" + SECURED.address() + "?properties=" + file);
  }

  @Test
  void wrongPasswordIsNamedAndNotShown() {
    assertThatThrownBy(
            () ->
                Transports.open(
                    "kafka://app:hunter2@"
                        + SECURED.address()
                        + "?timeout=30s&ca="
                        + Security.ca()))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining("Check the user, the password")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void unknownAuthorityIsRefused() {
    assertThatThrownBy(
            () -> Transports.open("kafka://app:x@" + SECURED.address() + "?timeout=30s&tls=true"))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining("ca=FILE");
  }

  private static void assertRoundTrip(String url) {
    String topic = newName();
    try (Transport transport = Transports.open(url + "&timeout=30s");
        Receiver receiver = transport.receiver(Subscription.shared(topic, topic))) {
      publish(transport, topic, 0, 3);
      assertThat(texts(take(receiver, 3).deliveries())).isEqualTo(numbers(0, 3));
    }
  }
}
