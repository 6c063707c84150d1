package dev.waybill.scenarios.model;

import java.util.Map;
import java.util.Optional;

/**
 * The user's own code or program, where that is what a run tests.
 *
 * @param command a shell command that runs in place of the harness's consumer
 * @param template the fields of each message, with <code>{{id}}</code> in them; empty for the
 *     harness's own
 * @param topic a name that the code under test insists on, and likewise {@code group}
 * @param deadLetterTopic where the program puts what it gives up on
 */
public record Subject(
    Clients clients,
    Optional<String> command,
    Map<String, String> template,
    Optional<String> topic,
    Optional<String> group,
    Optional<String> deadLetterTopic) {
  public static final Subject NONE = of(Clients.OURS, Map.of());

  public static Subject of(Clients clients, Map<String, String> template) {
    return new Subject(
        clients, Optional.empty(), template, Optional.empty(), Optional.empty(), Optional.empty());
  }

  /** Whether it uses names that are not unique to a cell, and so needs a server to itself. */
  public boolean fixesNames() {
    return topic.isPresent() || group.isPresent() || deadLetterTopic.isPresent();
  }
}
