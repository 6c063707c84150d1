package dev.waybill.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Rule;
import dev.waybill.scenarios.model.Scenario;
import dev.waybill.scenarios.model.Subject;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.plan.Planner;
import dev.waybill.scenarios.plan.Request;
import dev.waybill.transport.Guarantee;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PlannerTest {
  private static final Catalogue CATALOGUE = Catalogue.builtIn();

  private static List<CellPlan> plan(
      boolean full, List<String> scenarios, List<String> profiles, Map<String, String> values) {
    return Planner.plan(
        CATALOGUE,
        new Request(full, scenarios, profiles, values, false, 1, Subject.NONE, Map.of()));
  }

  @Test
  void theCoreSuiteIsSixBySixAndAnAdapterOnTheClassPathJoinsIt() {
    List<CellPlan> plans = plan(false, List.of(), List.of(), Map.of());

    assertThat(plans).hasSize(6 * 7);
    assertThat(plans.stream().map(each -> each.profile().name()).distinct())
        .containsExactly(
            "pubsub", "list-pop", "list", "streams-cursor", "streams", "kafka", "flawed");
  }

  @Test
  void theFullSuiteRunsEveryProfileAndEveryFixBesideWhatItFixes() {
    List<CellPlan> plans = plan(true, List.of(), List.of(), Map.of());
    List<String> labels = plans.stream().map(CellPlan::label).toList();

    assertThat(plans.stream().map(CellPlan::profile).distinct())
        .containsExactlyInAnyOrderElementsOf(CATALOGUE.profiles());
    for (CellPlan plan : plans) {
      plan.profile()
          .pitfall()
          .ifPresent(pitfall -> assertThat(plan.scenario().name()).isEqualTo(pitfall.scenario()));
      plan.rules().stream()
          .flatMap(rule -> rule.fix().stream())
          .filter(fix -> fix.profile() != null)
          .forEach(
              fix -> assertThat(labels).contains(plan.scenario().name() + " on " + fix.profile()));
    }
  }

  @Test
  void cellsThatCanRunOnTheUsersKafkaAskForASessionThatItsDefaultsAccept() {
    assertThat(plan(true, List.of(), List.of("kafka"), Map.of()))
        .filteredOn(each -> !each.needs().contains(Need.PROXY))
        .isNotEmpty()
        .allMatch(each -> each.lease().toSeconds() >= 6);
  }

  @Test
  void replayIsNotAskedOfAHandlerThatDropsRepeats() {
    assertThat(plan(false, List.of("replay"), List.of("streams", "streams-idempotent"), Map.of()))
        .extracting(each -> each.inapplicable().isPresent())
        .containsExactly(false, true);
  }

  @Test
  void takeoverOfABatchOfOneNeedNotReorder() {
    assertThat(
            plan(false, List.of("crash-takeover"), List.of("list"), Map.of("batch", "1"))
                .get(0)
                .rules())
        .extracting(Rule::anomaly)
        .containsExactly(Anomaly.DUPLICATES);
  }

  @Test
  void everyDeclaredGuaranteeIsATrait() {
    assertThat(Stream.of(Trait.values()).map(Trait::name))
        .containsAll(Stream.of(Guarantee.values()).map(Guarantee::name).toList());
  }

  @Test
  void maxlenCapsOnlyTheScenarioThatHasItWhenThatIsChosen() {
    Map<String, String> maxlen = Map.of("maxlen", "7");

    assertThat(plan(false, List.of(), List.of("streams"), maxlen))
        .filteredOn(each -> each.settings().containsKey("maxlen"))
        .extracting(each -> each.scenario().name())
        .containsExactly("maxlen-trim");
    assertThat(plan(false, List.of("baseline"), List.of("streams"), maxlen).get(0).traits())
        .contains(Trait.OWN_CAP);
  }

  @Test
  void messagesHaveNoKeyWhereTheTransportWouldDropIt() {
    assertThat(
            plan(false, List.of("baseline"), List.of("list", "kafka"), Map.of("envelope", "none")))
        .extracting(each -> each.parameters().get(Parameters.KEYS))
        .containsExactly(0, 8);
  }

  @Test
  void aValueAppliesWhereItsNameExistsAndIsIgnoredElsewhere() {
    List<CellPlan> plans =
        plan(
            false,
            List.of("baseline"),
            List.of("list", "kafka"),
            Map.of("acks", "1", "outage", "9s"));

    assertThat(plans.get(0).settings()).isEmpty();
    assertThat(plans.get(1).settings()).isEqualTo(Map.of("acks", "1"));
    assertThat(plans.get(1).traits()).contains(Trait.RESENDS_BLINDLY);
    assertThat(plans.get(1).parameters().texts()).doesNotContainKey("outage");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    mesages  | 5         | Did you mean 'messages'?
    messages | -5        | '-5' is not a whole number
    batch    | 0         | Bad value for 'batch'
    outage   | 30        | a duration such as
    crash-at | 0         | Bad value for 'crash-at'
    rate     | unlimited | its rate must be a number
    size     | 17MiB     | 16MiB at most
    messages | 40000000  | A cell takes
    """)
  void aBadValueIsRefusedWithItsCause(String name, String value, String message) {
    assertThatThrownBy(() -> plan(false, List.of(), List.of(), Map.of(name, value)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theManualNamesEveryScenarioProfileAndParameter() throws IOException {
    String manual = Files.readString(Path.of("../docs/scenarios.md"));

    Stream.of(
            CATALOGUE.scenarios().stream().map(Scenario::name),
            CATALOGUE.profiles().stream().map(Profile::name).filter(name -> !name.equals("flawed")),
            Parameters.ALL.keySet().stream())
        .flatMap(names -> names)
        .forEach(name -> assertThat(manual).contains("`" + name + "`"));
  }
}
