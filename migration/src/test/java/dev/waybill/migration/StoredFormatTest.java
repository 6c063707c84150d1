package dev.waybill.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Layout;
import dev.waybill.migration.copy.Position;
import dev.waybill.migration.copy.StoredJson;
import dev.waybill.migration.kafka.GroupMove;
import dev.waybill.migration.mapping.Partitioner;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredFormatTest {
  private static final String CHECKPOINT =
      """
      {"format":1,"layout":{"keyField":"user","valueField":null,"partitioner":"crc32","partitions":3,"targetId":"abc"},\
      "position":{"at":"17-0","count":17},"copied":16,"ownFields":true,"skipped":["4-0"],"gaps":0,"owner":"o/1",\
      "finished":false,"writtenMillis":5,"ends":{"0":9}}""";
  private static final String MOVE =
      """
      {"format":1,"onKafka":true,"id":"x","lastDelivered":{"redis-streams:orders":"9-0"},"offsets":{"2":4},"writtenMillis":5}""";

  @Test
  void checkpointOfVersionOneIsPinned() {
    Checkpoint checkpoint =
        new Checkpoint(
            1,
            new Layout(Optional.of("user"), Optional.empty(), Partitioner.CRC32, 3, "abc"),
            Optional.of(new Position("17-0", 17)),
            16,
            true,
            List.of("4-0"),
            0,
            "o/1",
            false,
            5,
            Map.of(0, 9L));

    assertThat(StoredJson.write(checkpoint)).asString(UTF_8).isEqualTo(CHECKPOINT);
    assertThat(StoredJson.read(CHECKPOINT.getBytes(UTF_8), Checkpoint.class, "here"))
        .isEqualTo(checkpoint);
  }

  @Test
  void groupMoveOfVersionOneIsPinned() {
    assertThat(StoredJson.read(MOVE.getBytes(UTF_8), GroupMove.class, "here"))
        .isEqualTo(
            new GroupMove(1, true, "x", Map.of("redis-streams:orders", "9-0"), Map.of(2, 4L), 5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"{\"format\":2} | Upgrade it", "{} | not Waybill's", "junk | not Waybill's"})
  void anythingElseIsRefused(String stored, String words) {
    assertThatThrownBy(() -> StoredJson.read(stored.getBytes(UTF_8), Checkpoint.class, "here"))
        .hasMessageContaining(words);
  }
}
