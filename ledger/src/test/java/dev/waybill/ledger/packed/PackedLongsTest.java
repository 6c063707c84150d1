package dev.waybill.ledger.packed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PackedLongsTest {
  @Property(seed = "4", tries = 200)
  void everyValueComesBack(
      @ForAll List<Long> values, @ForAll @IntRange(min = 1, max = 3000) int stride) {
    PackedLongs packed = new PackedLongs();
    for (int at = 0; at < values.size(); at++) {
      packed.set(at * stride, values.get(at));
    }

    assertThat(IntStream.range(0, values.size()).mapToObj(at -> packed.get(at * stride)))
        .containsExactlyElementsOf(values);
  }
}
