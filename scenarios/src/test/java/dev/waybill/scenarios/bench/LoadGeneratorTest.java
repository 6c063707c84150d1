package dev.waybill.scenarios.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.ledger.results.Benchmark;
import dev.waybill.transport.Message;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class LoadGeneratorTest {
  private static final Duration BRIEF = Duration.ofMillis(50);

  @ParameterizedTest
  @EnumSource
  void soundTransportIsCleanAndKeepsToTheRate(TransportPipeline.Style style) {
    Load load = new Load(100, 4, 1, 2, Optional.of(2000), BRIEF, BRIEF);

    Benchmark result =
        LoadGenerator.measure(
            "memory", load, sink -> TransportPipeline.open("memory://", 2, style, sink));

    assertThat(result).returns(0L, Benchmark::lost).returns(0L, Benchmark::duplicates);
    assertThat(result.rate()).isPositive().isLessThanOrEqualTo(2000.001);
    assertThat(result.latency()).isNotNull();
  }

  @Test
  void lossIsNotHiddenByAsManyDuplicates() {
    Benchmark result = measure(number -> number == 3 || number == 4 ? 0 : number == 5 ? 3 : 1, 0);

    assertThat(result).returns(2L, Benchmark::lost).returns(2L, Benchmark::duplicates);
  }

  @Test
  void messageThatWasNeverSentEndsTheMeasurement() {
    assertThatThrownBy(() -> measure(number -> 1, 1)).hasMessageContaining("never sent");
  }

  /** Measures a pipeline that delivers each message that many times, less that many bytes. */
  private static Benchmark measure(UnaryOperator<Integer> copies, int cut) {
    Load load = new Load(16, 0, 0, 1, Optional.empty(), Duration.ZERO, BRIEF);
    return new LoadGenerator(load, BRIEF)
        .run(
            "broken",
            sink ->
                new Pipeline() {
                  private int published;

                  @Override
                  public void publish(Message message) {
                    for (int left = copies.apply(published++); left > 0; left--) {
                      sink.handled(Arrays.copyOf(message.value(), 16 - cut));
                      sink.acknowledged(1);
                    }
                  }

                  @Override
                  public void flush() {}

                  @Override
                  public boolean accumulates() {
                    return false;
                  }

                  @Override
                  public void close() {}
                });
  }
}
