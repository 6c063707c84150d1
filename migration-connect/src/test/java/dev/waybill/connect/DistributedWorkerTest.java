package dev.waybill.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.brokers.process.Command;
import dev.waybill.brokers.process.Port;
import dev.waybill.migration.Handover;
import dev.waybill.migration.HandoverOptions;
import dev.waybill.migration.Migration;
import dev.waybill.migration.Verification;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Request;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.cli.ConnectDistributed;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class DistributedWorkerTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";
  private static final List<String> STREAMS = List.of("orders", "refunds", "audit");
  private static final int ENTRIES = 40_000;

  @AutoClose private final RedisBroker redis = LocalBrokers.forTests().redis(Map.of());

  @AutoClose
  private final KafkaBroker kafka = LocalBrokers.forTests().kafka(Map.of("num.partitions", "3"));

  @AutoClose private final RedisServer server = RedisServer.open(redisUrl());
  @AutoClose private final Port rest = Port.reserve();
  @TempDir private Path folder;

  @Test
  @Timeout(value = 4, unit = TimeUnit.MINUTES)
  void workerKilledMidwayCopiesEachEntryOnceAndGroupsCanThenMove() throws IOException {
    STREAMS.forEach(stream -> add(stream, 1, ENTRIES));
    redis.command("XGROUP", "CREATE", "orders", "billing", "100");

    try (ChildProcess first = startWorker()) {
      assertThat(call("PUT", "/config", connector().replace("header.converter", "other")).body())
          .contains("Set header.converter=");
      assertThat(call("PUT", "/config", connector()).statusCode()).isEqualTo(201);
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofMillis(5))
          .ignoreExceptions()
          .until(() -> written("orders") > 1000);
      assertThat(first.kill()).isEqualTo(ChildProcess.KILLED);
    }
    STREAMS.forEach(stream -> add(stream, ENTRIES + 1, ENTRIES + 500));

    try (ChildProcess second = startWorker()) {
      await()
          .atMost(PATIENCE)
          .pollInterval(Duration.ofMillis(500))
          .until(
              () ->
                  !second.alive()
                      || call("GET", "/offsets", "").body().split("\"count\":40500", -1).length
                          > STREAMS.size());
      assertThat(new JsonMapper().readTree(call("GET", "/status", "").body()).get("tasks"))
          .hasSize(2);
      assertThat(call("GET", "/offsets", "").body())
          .contains(
              "\"format\":1",
              "\"at\":\"40500-0\"",
              "\"source\":\"redis-streams:orders\"",
              "\"layout\":\"topic=orders key.field=user value.field=n crc32.partitions=0\"");
    }

    for (String stream : STREAMS) {
      try (Migration migration =
          Migration.of(redisUrl(), "kafka://" + kafka.address() + "?timeout=30s", stream)
              .keyField("user")
              .valueField("n")
              .build()) {
        assertThat(migration.verify(PATIENCE))
            .extracting(Verification::ok, Verification::matched)
            .containsExactly(true, ENTRIES + 500L);
        if (stream.equals("orders")) {
          assertThat(migration.cutover(List.of("billing"), HandoverOptions.repeatingAtMost(0)))
              .extracting(Handover::outcome)
              .containsExactly(Handover.Outcome.MOVED);
        }
      }
    }
  }

  private String redisUrl() {
    return "redis-streams://" + redis.address() + "?timeout=30s";
  }

  private void add(String stream, int from, int through) {
    Request request = new Request(1 << 20);
    IntStream.rangeClosed(from, through)
        .forEach(
            n ->
                request.then(
                    "XADD",
                    stream,
                    n + "-0",
                    "user",
                    "u" + n % 50,
                    "n",
                    n,
                    "raw",
                    new byte[] {(byte) 0xff}));
    server.send(stream, request).join().last();
  }

  private long written(String topic) {
    TopicPartition partition = new TopicPartition(topic, 0);
    return kafka
        .answer(
            kafka
                .admin()
                .listOffsets(Map.of(partition, OffsetSpec.latest()))
                .partitionResult(partition))
        .offset();
  }

  private String connector() {
    return """
        {"connector.class": "dev.waybill.connect.StreamSourceConnector", "tasks.max": "2", "exactly.once.support": "required",
         "redis.url": "%s", "streams": "orders,refunds,audit", "key.field": "user", "value.field": "n",
         "key.converter": "%s", "value.converter": "%2$s", "header.converter": "%2$s"}"""
        .formatted(redisUrl(), BYTES);
  }

  private ChildProcess startWorker() throws IOException {
    List<String> properties =
        new ArrayList<>(
            List.of(
                "bootstrap.servers=" + kafka.address(),
                "group.id=connect",
                "listeners=http://127.0.0.1:" + rest.number(),
                "exactly.once.source.support=enabled",
                "plugin.discovery=service_load",
                "key.converter=" + BYTES,
                "value.converter=" + BYTES,
                "session.timeout.ms=4000",
                "heartbeat.interval.ms=300",
                "scheduled.rebalance.max.delay.ms=0",
                "offset.storage.partitions=1",
                "status.storage.partitions=1"));
    for (String store : List.of("config", "offset", "status")) {
      properties.addAll(
          List.of(
              store + ".storage.topic=connect-" + store, store + ".storage.replication.factor=1"));
    }
    Path file = Files.write(folder.resolve("worker.properties"), properties);
    ChildProcess worker =
        Command.java(ConnectDistributed.class, file.toString())
            .log(Path.of("target", "connect-worker.log"))
            .start();
    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .until(() -> !worker.alive() || send("GET", "/health", "").statusCode() == 200);
    assertThat(worker.alive()).isTrue();
    return worker;
  }

  private HttpResponse<String> call(String method, String path, String body) {
    return send(method, "/connectors/copy" + path, body);
  }

  private HttpResponse<String> send(String method, String path, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + rest.number() + path))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .build()
        .sendAsync(request, HttpResponse.BodyHandlers.ofString())
        .join();
  }
}
