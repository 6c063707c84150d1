package dev.waybill.examples.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.local.LocalBrokers;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

final class OrderServiceTest {
  private final HttpClient http = HttpClient.newHttpClient();

  @ParameterizedTest
  @ValueSource(strings = {"redis-list", "redis-streams", "kafka"})
  void sameServiceBillsEachOrderOnce(String scheme) throws Exception {
    LocalBrokers brokers = LocalBrokers.forTests();
    try (Broker broker = scheme.equals("kafka") ? brokers.kafka() : brokers.redis();
        ConfigurableApplicationContext service = start(scheme + "://" + broker.address())) {
      assertThat(place(service, "a", 100)).isEqualTo(202);
      assertThat(place(service, "a", 100)).isEqualTo(202);
      assertThat(place(service, "b", 23)).isEqualTo(202);

      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(send(request(service, "/customers/ada/owed")).body())
                      .isEqualTo("123"));
    }
  }

  @Test
  void orderThatWasNotConfirmedIsNotAccepted() throws Exception {
    ConfigurableApplicationContext service = start("memory://?max-message-size=1");
    try (service) {
      assertThat(place(service, "a", 100)).isEqualTo(503);
    }
  }

  @Test
  void serviceDoesNotStartOnATransportThatWouldLoseOrders() {
    assertThatThrownBy(() -> start("redis-pubsub://127.0.0.1:1"))
        .rootCause()
        .hasMessageContainingAll("REDELIVERS_UNACKNOWLEDGED", "redis-streams://");
  }

  private static ConfigurableApplicationContext start(String url) {
    return SpringApplication.run(
        OrderService.class, "--server.port=0", "--logging.level.root=off", "--orders.url=" + url);
  }

  private int place(ConfigurableApplicationContext service, String id, long cents)
      throws Exception {
    String order = "{\"id\": \"" + id + "\", \"customer\": \"ada\", \"cents\": " + cents + "}";
    return send(request(service, "/orders")
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(order)))
        .statusCode();
  }

  private static HttpRequest.Builder request(ConfigurableApplicationContext service, String path) {
    return HttpRequest.newBuilder(
        URI.create(
            "http://127.0.0.1:"
                + service.getEnvironment().getProperty("local.server.port")
                + path));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return http.send(request.build(), BodyHandlers.ofString());
  }
}
