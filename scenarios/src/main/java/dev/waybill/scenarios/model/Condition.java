package dev.waybill.scenarios.model;

import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Holds for a cell that has every trait in {@code when} and none in {@code unless}. */
public record Condition(List<Trait> when, List<Trait> unless) {
  public boolean holds(Set<Trait> traits) {
    return traits.containsAll(when) && Collections.disjoint(traits, unless);
  }
}
