package dev.waybill.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class IdempotentHandlerTest {
  private final Set<String> stored = new HashSet<>();
  private final Deque<String> failures = new ArrayDeque<>();
  private int effects;

  private final Handler handler =
      new IdempotentHandler(
          new HandledIds() {
            @Override
            public boolean contains(String id) {
              return stored.contains(id);
            }

            @Override
            public void add(String id) {
              failIfDue("store");
              stored.add(id);
            }
          },
          Delivery::position,
          delivery -> {
            failIfDue("handler");
            effects++;
          });

  @ParameterizedTest
  @ValueSource(strings = {"handler", "store"})
  void effectHappensOnceThoughAnAttemptFailsAndTheMessageRepeats(String failing) throws Exception {
    failures.add(failing);
    Delivery delivery = ScriptedAdapter.delivery("a");

    assertThatThrownBy(() -> handler.handle(delivery)).hasMessage(failing);
    handler.handle(delivery);
    handler.handle(delivery);

    assertThat(effects).isEqualTo(1);
    assertThat(stored).containsExactly("at-a");
  }

  private void failIfDue(String step) {
    if (failures.remove(step)) {
      throw new IllegalStateException(step);
    }
  }
}
