package dev.waybill.scenarios.plan;

import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.model.Profile;
import dev.waybill.scenarios.model.Scenario;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Decides which scenarios run on which profiles. */
final class Pairing {
  private final Catalogue catalogue;
  private final Request request;

  Pairing(Catalogue catalogue, Request request) {
    this.catalogue = catalogue;
    this.request = request;
  }

  List<Scenario> scenarios() {
    List<String> named = firstWithAny(request.scenarios(), catalogue.suite().scenarios());
    return named.isEmpty()
        ? catalogue.scenarios().stream().filter(each -> request.full() || each.core()).toList()
        : named.stream().distinct().map(catalogue::scenario).toList();
  }

  List<Profile> profiles(Scenario scenario) {
    boolean pairedInFile = catalogue.suite().paired().contains(scenario.name());
    List<Profile> chosen =
        lookUp(
            firstWithAny(
                request.profiles(),
                pairedInFile ? scenario.profiles() : catalogue.suite().profiles()));
    if (chosen.isEmpty()) {
      boolean six = scenario.profiles().isEmpty() || (scenario.core() && !request.full());
      return lookUp(
          Stream.concat(
                  (six ? Catalogue.CORE_PROFILES : scenario.profiles()).stream(),
                  catalogue.discovered().stream())
              .toList());
    }
    boolean wholeSuite = request.full() && catalogue.suite().scenarios().isEmpty();
    if (request.scenarios().isEmpty() && (wholeSuite || pairedInFile)) {
      return chosen.stream().filter(profile -> saysSomethingAbout(scenario, profile)).toList();
    }
    return chosen;
  }

  private boolean saysSomethingAbout(Scenario scenario, Profile profile) {
    if (profile.pitfall().isPresent()) {
      return scenario.profiles().contains(profile.name());
    }
    boolean ours = !Collections.disjoint(profile.lineage(), Catalogue.CORE_PROFILES);
    return !ours || !Collections.disjoint(profile.lineage(), scenario.profiles());
  }

  private List<Profile> lookUp(List<String> names) {
    return names.stream().distinct().map(catalogue::profile).toList();
  }

  private static List<String> firstWithAny(List<String> first, List<String> second) {
    return first.isEmpty() ? second : first;
  }
}
