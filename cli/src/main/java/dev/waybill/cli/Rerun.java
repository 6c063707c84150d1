package dev.waybill.cli;

import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.run.Secrets;
import java.util.ArrayList;
import java.util.List;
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
      if (option.typeInfo().isBoolean()) {
        options.add(name);
      } else {
        option
            .originalStringValues()
            .forEach(text -> options.addAll(List.of(name, withoutSecrets(name, text))));
      }
    }
  }

  String of(CellPlan plan) {
    return Stream.of(
            List.of("waybill", "run"),
            suiteFile,
            List.of("--scenario", plan.scenario().name(), "--profile", plan.profile().name()),
            options)
        .flatMap(List::stream)
        .map(Rerun::quoted)
        .collect(Collectors.joining(" "));
  }

  private static String withoutSecrets(String option, String text) {
    return switch (option) {
      case "--set" ->
          text.split("=", 2)[0] + "=" + Secrets.hide(text.split("=", 2)[0], text.split("=", 2)[1]);
      case "--redis", "--kafka", "--like" ->
          Secrets.hideInUrls(text.replaceFirst("^(\\w[\\w+-]*://)?.*@", "$1***@"));
      default -> Secrets.hideInUrls(text);
    };
  }

  private static String quoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
