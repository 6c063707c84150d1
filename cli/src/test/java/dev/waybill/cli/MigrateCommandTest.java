package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MigrateCommandTest {
  @Test
  void wholePathFromTheCommandLine() {
    try (RedisBroker redis = LocalBrokers.forTests().redis(Map.of());
        KafkaBroker kafka = LocalBrokers.forTests().kafka(Map.of())) {
      String ends =
          " --from redis-streams://"
              + redis.address()
              + "?timeout=30s --to kafka://"
              + kafka.address()
              + "?timeout=30s --topic orders";
      IntStream.rangeClosed(1, 5)
          .forEach(
              n -> redis.command("XADD", "orders", n + "-0", "id", "7", "note", "\u001b[2J" + n));
      redis.command("XGROUP", "CREATE", "orders", "billing", "0");
      redis.command("XREADGROUP", "GROUP", "billing", "c", "COUNT", "3", "STREAMS", "orders", ">");
      redis.command("XACK", "orders", "billing", "1-0", "3-0");

      assertThat(migrate("plan --key-field id --value-field note" + ends).out())
          .contains("Backlog    5", "key     7", "pending 1")
          .doesNotContain("\u001b");
      assertThat(
              json(migrate("plan --json" + ends), 0)
                  .at("/sample/message/headers/waybill.source.id")
                  .asString())
          .isEqualTo("1-0");
      assertThat(json(migrate("verify --wait 0s --json" + ends), 1).at("/faults/0/kind").asString())
          .isEqualTo("missing");
      assertThat(migrate("run --key-field nope --to-topic other" + ends))
          .matches(stopped -> stopped.exitCode() == 1 && stopped.err().contains("Entry 1-0"));
      assertThat(json(migrate("run --key-field id --json" + ends), 0).get("copied").asInt())
          .isEqualTo(5);
      assertThat(migrate("run --key-field note" + ends).exitCode()).isEqualTo(2);
      assertThat(json(migrate("verify --json" + ends), 0).get("matched").asInt()).isEqualTo(5);

      assertThat(
              json(migrate("cutover --group billing --dry-run --json" + ends), 0)
                  .at("/groups/0/redelivered")
                  .asInt())
          .isEqualTo(1);
      assertThat(migrate("cutover --group billing" + ends))
          .matches(
              refused -> refused.exitCode() == 1 && refused.out().contains("--max-redeliver 1"));
      assertThat(migrate("cutover --group billing --max-redeliver 1" + ends).exitCode()).isZero();
      assertThat(json(migrate("status --json" + ends), 0).at("/groups/0/side").asString())
          .isEqualTo("kafka");
      assertThat(migrate("rollback" + ends).out())
          .contains("billing: moved to Redis", "redis-streams:orders at 1-0");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run --from redis-streams://h --to kafka://h --topic orders:events        | --to-topic",
        "run --from redis-streams://h --to redis-list://h --topic t               | cannot be copied",
        "run --from redis-streams://h --to redis-streams://h --topic t            | same stream",
        "run --from redis-list://h --to kafka://h --topic t                       | --push-end right",
        "run --from redis-pubsub://h --to kafka://h --topic t                     | cannot be made lossless",
        "run --from redis-streams://h --to kafka://h --topic t --partitions 0     | --partitions is 0",
        "run --from redis-streams://h --to kafka://h --topic t --partitioner md5  | murmur2 or crc32",
        "run --from redis-streams://h --to kafka://h --topic t --dry-run          | --dry-run",
        "cutover --from redis-streams://h --to kafka://h --topic t                | --group",
        "cutover --from redis-list://h --to kafka://h --topic t --group g         | has no cutover",
      })
  void badArgumentsAreRefusedBeforeAnyConnection(String arguments, String words) {
    Invocation refused = migrate(arguments.replace("://h", "://127.0.0.1:1"));

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains(words);
  }

  private static Invocation migrate(String arguments) {
    return Invocation.of((Object[]) ("migrate " + arguments).split(" ", -1));
  }

  private static JsonNode json(Invocation invocation, int exitCode) {
    assertThat(invocation.exitCode()).as(invocation.err()).isEqualTo(exitCode);
    return JsonMapper.shared().readTree(invocation.out());
  }
}
