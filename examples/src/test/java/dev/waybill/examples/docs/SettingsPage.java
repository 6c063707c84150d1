package dev.waybill.examples.docs;

import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes docs/settings.md from the definitions that the URL parser reads. */
final class SettingsPage {
  private static final String INTRODUCTION =
      """
      # Settings

      <!-- Generated from the settings' definitions. DocsTest says how to refresh it. -->

      Settings go in the URL's query: `redis-streams://localhost:6379?maxlen=100000&batch=1`.
      Durations are written `500ms`, `30s` or `2m`, and sizes `100` or `16KiB`. An unknown name is
      refused with the nearest one. A name that is given twice keeps its last value. Write `%26` for
      `&` and `%25` for `%` in a value; `+` stands for itself.
      """;

  private final StringBuilder page = new StringBuilder(INTRODUCTION);
  private final Set<String> shown = new HashSet<>();

  private SettingsPage() {}

  static String render() {
    SettingsPage settings = new SettingsPage();
    List<TransportProvider> redis =
        Transports.providers().stream()
            .filter(provider -> provider.server() == TransportProvider.Server.REDIS)
            .toList();
    settings.sharedSection("Every transport", CommonSettings.ALL);
    settings.sharedSection(
        "Every Redis transport",
        redis.get(0).settings().stream()
            .filter(
                setting ->
                    redis.stream().allMatch(provider -> provider.settings().contains(setting)))
            .toList());
    for (TransportProvider provider : Transports.providers()) {
      settings.section(
          "`" + provider.scheme() + "://`", provider.description() + "\n\n", provider.settings());
    }
    return settings.page.toString();
  }

  private void sharedSection(String title, List<Setting<?>> settings) {
    section(title, "", settings);
    settings.forEach(setting -> shown.add(row(setting)));
  }

  private void section(String title, String lead, List<Setting<?>> settings) {
    page.append("\n## ").append(title).append("\n\n").append(lead);
    page.append("| Name | Type | Default | Meaning |\n|---|---|---|---|\n");
    settings.stream()
        .map(SettingsPage::row)
        .filter(row -> !shown.contains(row))
        .forEach(page::append);
  }

  private static String row(Setting<?> setting) {
    String byDefault = setting.defaultText().map(text -> "`" + text + "`").orElse("unset");
    return "| `"
        + setting.name()
        + "` | "
        + setting.type()
        + " | "
        + byDefault
        + " | "
        + setting.meaning()
        + " |\n";
  }
}
