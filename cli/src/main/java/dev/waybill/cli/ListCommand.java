package dev.waybill.cli;

import dev.waybill.reports.Terminal;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Scenario;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.scenarios.steps.Steps;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "list",
    description = "Show the scenarios with their parameters, the profiles and the settings.")
final class ListCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--steps", description = "Show the steps that a YAML suite can use instead.")
  private boolean steps;

  private final StringBuilder text = new StringBuilder();

  @Override
  public Integer call() {
    if (steps) {
      listSteps();
    } else {
      Catalogue catalogue = Catalogue.builtIn();
      listScenarios("Scenarios of the core suite", catalogue, true);
      listScenarios("Further scenarios of the full suite", catalogue, false);
      listProfiles("Profiles", catalogue, false);
      listProfiles("Pitfall profiles, which are wrong on purpose", catalogue, true);
      listSettings("Scenario parameters, for --set", Parameters.ALL.values());
      listSettings("Settings of every transport, for --set and URLs", CommonSettings.ALL);
      for (TransportProvider provider : Transports.providers()) {
        listSettings(provider.scheme() + "://  " + provider.description(), provider.settings());
      }
    }
    spec.commandLine().getOut().print(text.toString().stripLeading());

    return ExitCode.AS_EXPECTED;
  }

  private void listScenarios(String heading, Catalogue catalogue, boolean core) {
    heading(heading);
    Map<String, String> common = Parameters.common();
    for (Scenario scenario : catalogue.scenarios()) {
      if (scenario.core() == core) {
        row(scenario.name(), scenario.question());
        row(
            "",
            scenario.parameters().entrySet().stream()
                .filter(
                    each ->
                        each.getKey().equals(Parameters.MESSAGES.name())
                            || !each.getValue().equals(common.get(each.getKey())))
                .map(Object::toString)
                .collect(Collectors.joining(" ")));
      }
    }
  }

  private void listProfiles(String heading, Catalogue catalogue, boolean pitfalls) {
    heading(heading);
    catalogue.profiles().stream()
        .filter(profile -> profile.pitfall().isPresent() == pitfalls)
        .forEach(
            profile ->
                row(
                    profile.name(),
                    profile.description()
                        + profile
                            .pitfall()
                            .map(pitfall -> "; see " + pitfall.scenario())
                            .orElse("")));
  }

  private void listSettings(String heading, Collection<Setting<?>> settings) {
    heading(heading);
    settings.forEach(setting -> row(setting.name(), describe(setting)));
  }

  private void listSteps() {
    heading("Steps. Each also takes 'when' and 'unless', with traits");
    for (StepKind kind : Steps.all()) {
      row(kind.name(), kind.meaning());
      kind.arguments().forEach(argument -> row("  " + argument.name(), describe(argument)));
    }
    heading("Traits");
    row("", Stream.of(Trait.values()).map(Labels::of).collect(Collectors.joining(", ")));
  }

  private static String describe(Setting<?> setting) {
    return setting.meaning()
        + " ("
        + setting.type()
        + setting.defaultText().map(text -> "; default " + text).orElse("")
        + ")";
  }

  private void heading(String heading) {
    text.append(System.lineSeparator()).append(heading).append(System.lineSeparator());
  }

  private void row(String name, String meaning) {
    int width = Math.max(50, Math.min(Terminal.detect().width(), 140));
    var table =
        Help.TextTable.forColumns(
            Help.defaultColorScheme(Help.Ansi.OFF),
            new Help.Column(28, 2, Help.Column.Overflow.SPAN),
            new Help.Column(width - 28, 1, Help.Column.Overflow.WRAP));
    table.indentWrappedLines = 0;
    table.addRowValues(name, meaning);
    table.toString(text);
  }
}
