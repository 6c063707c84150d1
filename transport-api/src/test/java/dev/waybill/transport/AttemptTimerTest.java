package dev.waybill.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

final class AttemptTimerTest {
  private final AttemptTimer timer = new AttemptTimer(Duration.ofNanos(100));

  @Test
  void eachAttemptHasTheWholeTimeout() {
    timer.begin();
    assertThat(timer.interruptIfLate(1000)).isFalse();
    assertThat(timer.interruptIfLate(1099)).isFalse();
    assertThat(timer.end()).isTrue();
    assertThat(timer.interruptIfLate(2000)).isFalse();

    timer.begin();

    assertThat(timer.interruptIfLate(3000)).isFalse();
    assertThat(timer.isOverdueBy(Duration.ZERO, 9000)).isFalse();
  }

  @Test
  void lateAttemptIsInterruptedOnceAndOverdueUntilItEnds() {
    timer.begin();
    timer.interruptIfLate(1000);

    assertThat(timer.interruptIfLate(1100)).isTrue();

    assertThat(Thread.currentThread().isInterrupted()).isTrue();
    assertThat(timer.interruptIfLate(1101)).isFalse();
    assertThat(timer.isOverdueBy(Duration.ofNanos(50), 1149)).isFalse();
    assertThat(timer.isOverdueBy(Duration.ofNanos(50), 1150)).isTrue();
    assertThat(timer.end()).isFalse();
    assertThat(timer.isOverdue()).isFalse();
    assertThat(Thread.interrupted()).isFalse();
  }
}
