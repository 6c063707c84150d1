package dev.waybill.cli;

import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Words the command that runs one cell again, without any secret. */
final class Rerun {
  private static final Set<String> NOT_ABOUT_ONE_CELL =
      Set.of(
          "--suite",
          "--scenario",
          "--profile",
          "--seed",
          "--repeat",
          "--out",
          "--require",
          "--baseline",
          "--update-baseline");

  private final List<String> suiteFile = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private final Map<String, String> values = new LinkedHashMap<>();

  Rerun(ParseResult parsed, long seed) {
    options.addAll(List.of("--seed", Long.toString(seed)));
    parsed.matchedPositionalsSet().stream()
        .map(ArgSpec::originalStringValues)
        .forEach(suiteFile::addAll);
    for (OptionSpec option : parsed.matchedOptionsSet()) {
      String name = option.longestName();
      if (NOT_ABOUT_ONE_CELL.contains(name)) {
        continue;
      }
      if (name.equals("--set")) {
        option.originalStringValues().stream()
            .map(text -> text.split("=", 2))
            .forEach(parts -> values.put(parts[0].strip(), parts[1].strip()));
      } else if (option.typeInfo().isBoolean()) {
        options.add(name);
      } else {
        option
            .originalStringValues()
            .forEach(text -> options.addAll(List.of(name, withoutSecrets(name, text))));
      }
    }
  }

  String of(CellPlan plan) {
    // A value that meant another scenario's parameter could mean a setting once this cell is alone.
    List<String> applied =
        values.entrySet().stream()
            .filter(
                value ->
                    plan.parameters().texts().containsKey(value.getKey())
                        || plan.settings().containsKey(value.getKey()))
            .flatMap(
                value ->
                    Stream.of(
                        "--set",
                        value.getKey() + "=" + Secrets.hide(value.getKey(), value.getValue())))
            .toList();
    return Stream.of(
            List.of("waybill", "run"),
            suiteFile,
            List.of("--scenario", plan.scenario().name(), "--profile", plan.profile().name()),
            applied,
            options)
        .flatMap(List::stream)
        .map(Rerun::quoted)
        .collect(Collectors.joining(" "));
  }

  private static String withoutSecrets(String option, String text) {
    return switch (option) {
      case "--redis", "--kafka", "--like" ->
          Secrets.hideInUrls(text.replaceFirst("^(\\w[\\w+-]*://)?.*@", "$1***@"));
      default -> Secrets.hideInUrls(text);
    };
  }

  private static String quoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
