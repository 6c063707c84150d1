package dev.waybill.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.judge.Judge;
import dev.waybill.scenarios.model.Clients;
import dev.waybill.scenarios.model.Subject;
import dev.waybill.scenarios.plan.Planner;
import dev.waybill.scenarios.plan.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class OwnCodeExpectationsTest {
  private static final Subject PROGRAM =
      new Subject(
          Clients.OURS,
          Optional.of("worker"),
          Map.of(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty());

  @Test
  void forcedDuplicatesAndDeadLettersAreUpToTheUsersProgram() {
    assertThat(upTo(PROGRAM, "crash-before-ack"))
        .containsExactly(Anomaly.DUPLICATES, Anomaly.DEAD_LETTERED);
    assertThat(upTo(PROGRAM, "crash-before-handle")).containsExactly(Anomaly.DEAD_LETTERED);
    assertThat(upTo(Subject.NONE, "crash-before-ack")).isEmpty();
  }

  private static Stream<Anomaly> upTo(Subject subject, String scenario) {
    Request request =
        new Request(
            false, List.of(scenario), List.of("streams"), Map.of(), false, 1, subject, Map.of());
    return Judge.expectations(Planner.plan(Catalogue.builtIn(), request).get(0)).stream()
        .filter(Expectation::upToSubject)
        .map(Expectation::anomaly);
  }
}
