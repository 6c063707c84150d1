package dev.waybill.scenarios.catalogue;

import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Values;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Checks transport settings by the adapters' own definitions. */
public final class TransportSettings {
  private TransportSettings() {}

  public static boolean exists(TransportProvider provider, String name) {
    return Values.byName(CommonSettings.and(provider)).containsKey(name)
        || provider.passesThrough(name);
  }

  /** The name of every setting of every adapter. */
  public static Set<String> names() {
    return Transports.providers().stream()
        .flatMap(provider -> CommonSettings.and(provider).stream())
        .map(Setting::name)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Refuses a name that none of these adapters has, or a value that all who have it refuse. */
  public static void check(List<TransportProvider> providers, String name, String text) {
    if (name.startsWith("topic.")) {
      throw new IllegalArgumentException(
          "The harness names each cell's topic, so '" + name + "' cannot be set. Use --topic.");
    }
    IllegalArgumentException refusal = null;
    Set<String> known = new TreeSet<>();
    for (TransportProvider provider : providers) {
      Map<String, Setting<?>> settings = Values.byName(CommonSettings.and(provider));
      known.addAll(settings.keySet());
      try {
        if (settings.containsKey(name)) {
          Values.parse(settings.get(name), text);
        }
        if (exists(provider, name)) {
          return;
        }
      } catch (IllegalArgumentException e) {
        refusal = e;
      }
    }
    throw refusal == null ? Labels.unknown("setting", name, known) : refusal;
  }
}
