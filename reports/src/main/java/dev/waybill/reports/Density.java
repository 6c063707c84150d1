package dev.waybill.reports;

import java.util.List;
import java.util.stream.Stream;

/** Ways to put the matrix in a terminal's table, from roomy to tight. */
enum Density {
  ONE_LINE("\n", false),
  TWO_LINES(" (?=of )", false),
  SHORT("\n", true),
  WORD_BY_WORD(" (?!dup$)", true);

  private final String breakAt;
  private final boolean abbreviated;

  Density(String breakAt, boolean abbreviated) {
    this.breakAt = breakAt;
    this.abbreviated = abbreviated;
  }

  List<String> heading(String profile) {
    return abbreviated ? List.of(profile.split("(?<=.{5}-)", 2)) : List.of(profile);
  }

  Stream<String> lines(String phrase) {
    return Stream.of((abbreviated ? abbreviate(phrase) : phrase).split(breakAt));
  }

  private static String abbreviate(String phrase) {
    return phrase
        .replaceFirst(" of [\\d,]+$", "")
        .replace("duplicate", "dup")
        .replace("reordered", "reord.")
        .replace("dead-lettered", "dead")
        .replace("not applicable", "n/a");
  }
}
