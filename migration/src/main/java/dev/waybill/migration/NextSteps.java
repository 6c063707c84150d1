package dev.waybill.migration;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What is left of the path, with commands that can be pasted into a shell. */
record NextSteps(Side from, Side to, Choices choices) {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=,@+-]+");

  List<String> list(boolean needsCopy, List<Status.Group> groups) {
    List<String> steps = new ArrayList<>();
    boolean cutsOver = from.kind == Side.Kind.STREAMS && to.kind == Side.Kind.KAFKA;
    if (from.kind == Side.Kind.LIST) {
      steps.add(
          "Stop the List's consumers, since the copy competes with them, and start them on the target: a List has no cutover.");
    }
    if (needsCopy) {
      steps.add(
          "Copy, and keep up: "
              + command("run", "--follow")
              + (from.kind == Side.Kind.LIST && choices.pushEnd().isEmpty()
                  ? " --push-end left|right"
                  : ""));
    }
    steps.add("Compare the two sides: " + command("verify"));
    groups.stream()
        .filter(group -> cutsOver && group.side() == Status.Home.REDIS)
        .forEach(
            group ->
                steps.add(
                    "Stop the group's consumers, move it, and start them on Kafka: "
                        + command("cutover", "--group", group.name())));
    steps.add(
        "Once every consumer has moved, stop the producers, wait until the lag is 0, verify, and start them on "
            + to.url.scheme()
            + "://.");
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
