package dev.waybill.migration;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What is left of the path, with commands that can be pasted into a shell. */
record NextSteps(Side from, Side to, Choices choices) {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=,@+-]+");

  /** How far the copy has come. */
  enum Stage {
    NO_TOPIC,
    STOPPED,
    /** Stopped, with nothing left to copy. */
    DRAINED,
    RUNNING
  }

  List<String> list(Stage stage, List<Status.Group> groups) {
    List<String> steps = new ArrayList<>();
    boolean cutsOver = from.kind == Side.Kind.STREAMS && to.kind == Side.Kind.KAFKA;
    List<Status.Group> toMove =
        groups.stream().filter(group -> cutsOver && group.side() == Status.Home.REDIS).toList();
    if (from.kind == Side.Kind.LIST) {
      steps.add(
          "Stop the List's consumers, since the copy competes with them, and start them on the target: a List has no cutover.");
    }
    if (stage == Stage.NO_TOPIC && choices.partitions().isEmpty()) {
      steps.add(
          "Choose how many consumers of a group may ever work at once, and add that to the next command as --partitions N.");
    }
    if (stage != Stage.RUNNING) {
      steps.add(
          (stage == Stage.DRAINED
                  ? "All is copied. If producers still write to the source, keep up: "
                  : "Copy, and keep up: ")
              + command("run", "--follow")
              + (from.kind == Side.Kind.LIST && choices.pushEnd().isEmpty()
                  ? " --push-end left|right"
                  : ""));
    }
    steps.add("Compare the two sides: " + command("verify"));
    toMove.forEach(
        group ->
            steps.add(
                "Stop the group's consumers, move it, and start them on Kafka: "
                    + command("cutover", "--group", group.name())));
    steps.add(
        (cutsOver && toMove.isEmpty() && !groups.isEmpty()
                ? "Every group has moved. Stop"
                : "Once every consumer has moved, stop")
            + " the producers, verify, stop the copy, and start the producers on the target.");
    if (groups.stream().anyMatch(group -> group.side() == Status.Home.KAFKA)) {
      steps.add("To go back, stop Kafka's producers and consumers, then: " + command("rollback"));
    }
    return steps;
  }

  private String command(String verb, String... more) {
    List<String> words = new ArrayList<>(List.of("--topic", from.topic));
    if (!to.topic.equals(from.topic)) {
      words.addAll(List.of("--to-topic", to.topic));
    }
    words.addAll(choices.flags());
    words.addAll(List.of(more));
    return "waybill migrate "
        + verb
        + " --from "
        + from.printableUrl().map(NextSteps::quoted).orElse("\"$FROM\"")
        + " --to "
        + to.printableUrl().map(NextSteps::quoted).orElse("\"$TO\"")
        + words.stream().map(word -> " " + quoted(word)).collect(joining());
  }

  private static String quoted(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
