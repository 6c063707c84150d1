package dev.waybill.scenarios.catalogue;

import static java.util.Objects.requireNonNull;

import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Rule;
import dev.waybill.scenarios.model.Scenario;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportProvider;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Every scenario and profile that can be named, and the ones that a suite file asks for. */
public final class Catalogue {
  public static final List<String> CORE_PROFILES =
      List.of("pubsub", "list-pop", "list", "streams-cursor", "streams", "kafka");

  private static final int FORMAT = 1;
  private static final String CORE_FILE = "core.yaml";
  private static final List<String> FILES =
      List.of(
          "profiles.yaml",
          "pitfalls.yaml",
          CORE_FILE,
          "clients.yaml",
          "capacity.yaml",
          "network.yaml",
          "brokers.yaml",
          "migration.yaml");
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

  private final Map<String, Scenario> scenarios = new LinkedHashMap<>();
  private final Map<String, Profile> profiles = new LinkedHashMap<>();
  private final List<String> discovered = new ArrayList<>();
  private final List<Rule> everywhere;
  private Suite suite = new Suite(List.of(), List.of(), Set.of());

  /**
   * What a suite file names.
   *
   * @param paired the scenarios that list profiles of their own there
   */
  public record Suite(List<String> scenarios, List<String> profiles, Set<String> paired) {}

  private Catalogue() {
    FILES.forEach(file -> add(resource(file), file.equals(CORE_FILE)));
    everywhere = RuleReader.rules(resource("everywhere.yaml"), profiles);
    discoverAdapters();
  }

  public static Catalogue builtIn() {
    return new Catalogue();
  }

  /** The built-in catalogue with a user's suite on top. */
  public static Catalogue with(Path file) {
    Catalogue catalogue = new Catalogue();
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new IllegalArgumentException(
          "There is no suite file at " + file + ". To name a built-in scenario, use --scenario.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      Yaml yaml = Yaml.read(file.toString(), in);
      catalogue.suite = catalogue.add(yaml, false);
      if (catalogue.suite.scenarios().isEmpty() && catalogue.suite.profiles().isEmpty()) {
        throw yaml.error("This suite names nothing. Add 'scenarios' or 'profiles'.");
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("The suite " + file + " cannot be read: " + e, e);
    }
    return catalogue;
  }

  public Collection<Scenario> scenarios() {
    return Collections.unmodifiableCollection(scenarios.values());
  }

  public Collection<Profile> profiles() {
    return Collections.unmodifiableCollection(profiles.values());
  }

  public Scenario scenario(String name) {
    return Labels.lookUp(scenarios, "scenario", name);
  }

  public Profile profile(String name) {
    return Labels.lookUp(profiles, "profile", name);
  }

  /** The profiles of adapters on the class path that are not Waybill's. */
  public List<String> discovered() {
    return List.copyOf(discovered);
  }

  /** The rules that every scenario has. */
  public List<Rule> everywhere() {
    return everywhere;
  }

  public Suite suite() {
    return suite;
  }

  private Suite add(Yaml yaml, boolean core) {
    yaml.only(List.of("format", "profiles", "scenarios"));
    Yaml format = yaml.get("format");
    if (!format.isAbsent() && !format.text().equals(Integer.toString(FORMAT))) {
      throw format.error(
          "This Waybill reads suites of format " + FORMAT + ". A newer one may read this.");
    }
    Map<String, Yaml> ownProfiles = named(yaml.get("profiles"));
    ownProfiles.forEach(
        (name, each) -> profiles.put(name, ProfileReader.read(name, each, profiles)));
    Map<String, Yaml> ownScenarios = named(yaml.get("scenarios"));
    ScenarioReader reader = new ScenarioReader(scenarios, profiles);
    ownScenarios.forEach((name, each) -> scenarios.put(name, reader.read(name, each, core)));
    return new Suite(
        List.copyOf(ownScenarios.keySet()),
        List.copyOf(ownProfiles.keySet()),
        ownScenarios.entrySet().stream()
            .filter(entry -> !entry.getValue().get("profiles").isAbsent())
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet()));
  }

  /** Reads a mapping by name, or a list whose items are names or such mappings. */
  private static Map<String, Yaml> named(Yaml yaml) {
    Map<String, Yaml> named = new LinkedHashMap<>();
    for (Yaml item : yaml.items()) {
      (item.isText() ? Map.of(item.text(), item.withoutValue()) : item.entries())
          .forEach(
              (name, value) -> {
                if (!NAME.matcher(name).matches()) {
                  throw value.error(
                      "A name has up to 64 letters, digits, dots, hyphens and underscores.");
                }
                if (named.put(name, value) != null) {
                  throw value.error("'" + name + "' is given twice. Remove one.");
                }
              });
    }
    return named;
  }

  private void discoverAdapters() {
    Set<String> covered = new HashSet<>(Set.of("memory"));
    profiles.values().forEach(profile -> covered.add(profile.transport()));
    for (TransportProvider provider : Transports.providers()) {
      String scheme = provider.scheme();
      if (!covered.contains(scheme) && !profiles.containsKey(scheme)) {
        profiles.put(scheme, Profile.plain(scheme, provider.description(), scheme));
        discovered.add(scheme);
      }
    }
  }

  private static Yaml resource(String file) {
    try (InputStream in = requireNonNull(Catalogue.class.getResourceAsStream(file), file)) {
      return Yaml.read(file, in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
