package dev.waybill.ledger.packed;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PackedLongsTest {
  @Test
  void similarNeighboursTakeAboutTwoBytesEach() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    PackedLongs packed = new PackedLongs();
    long before = threads.getCurrentThreadAllocatedBytes();

    for (int index = 0; index < 1_000_000; index++) {
      packed.set(index, (1L << 40) + index);
    }

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isBetween(2_000_000L, 3_000_000L);
  }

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
