package dev.waybill.ledger.history;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the actors of one history. */
final class Actors {
  private final Map<String, Map<String, Actor>> byGroup = new HashMap<>();
  private final List<Actor> byNumber = new ArrayList<>();

  Actor named(String group, String name) {
    Map<String, Actor> members = byGroup.computeIfAbsent(group, unused -> new HashMap<>());
    Actor actor = members.get(name);
    if (actor == null) {
      actor = new Actor(byNumber.size(), group, name);
      members.put(name, actor);
      byNumber.add(actor);
    }
    return actor;
  }

  Actor get(int number) {
    return byNumber.get(number);
  }
}
