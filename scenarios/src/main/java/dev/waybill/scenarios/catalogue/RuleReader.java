package dev.waybill.scenarios.catalogue;

import static java.util.Objects.requireNonNull;

import dev.waybill.ledger.results.Expectation;
import dev.waybill.ledger.results.Fix;
import dev.waybill.scenarios.model.Condition;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Reach;
import dev.waybill.scenarios.model.Rule;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads expectations, and the conditions that they share with steps. */
final class RuleReader {
  static final List<String> CONDITION_KEYS = List.of("when", "unless");

  private static final Map<String, Expectation.Rule> LEVELS =
      Map.of(
          "forbid", Expectation.Rule.FORBIDDEN,
          "allow", Expectation.Rule.ALLOWED,
          "require", Expectation.Rule.REQUIRED);
  private static final List<String> KEYS =
      List.of(
          "forbid", "allow", "require", "within", "when", "unless", "because", "fix", "fixed-by");

  private RuleReader() {}

  static List<Rule> rules(Yaml list, Map<String, Profile> profiles) {
    return list.items().stream().map(yaml -> rule(yaml.only(KEYS), profiles)).toList();
  }

  static Condition condition(Yaml yaml) {
    return new Condition(
        ProfileReader.traits(yaml.get("when")), ProfileReader.traits(yaml.get("unless")));
  }

  private static Rule rule(Yaml yaml, Map<String, Profile> profiles) {
    List<String> levels = yaml.entries().keySet().stream().filter(LEVELS::containsKey).toList();
    if (levels.size() != 1) {
      throw yaml.error("An expectation has exactly one of 'forbid', 'allow' and 'require'.");
    }
    Yaml fixedBy = yaml.get("fixed-by");
    Optional<Fix> fix =
        yaml.get("fix").isAbsent() && fixedBy.isAbsent()
            ? Optional.empty()
            : Optional.of(
                new Fix(
                    yaml.get("fix").text(),
                    fixedBy.isAbsent()
                        ? null
                        : fixedBy.as(name -> Labels.lookUp(profiles, "profile", name).name())));
    return new Rule(
        condition(yaml),
        ProfileReader.anomaly(yaml.get(levels.get(0))),
        requireNonNull(LEVELS.get(levels.get(0))),
        yaml.get("within")
            .or(Reach.ANY, in -> in.as(text -> Labels.parse(Reach.class, "reach", text))),
        yaml.get("because").text(),
        fix);
  }
}
