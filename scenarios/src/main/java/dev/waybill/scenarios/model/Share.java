package dev.waybill.scenarios.model;

import dev.waybill.transport.spi.Setting;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number of messages, or a percentage of some whole. */
public record Share(int amount, boolean percent) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,9})(%?)");

  public static Setting<Share> setting(String name, String meaning) {
    return Setting.of(name, "number or percentage", meaning, Share::parse);
  }

  private static Share parse(String text) {
    Matcher form = FORM.matcher(text);
    if (form.matches()) {
      Share share = new Share(Integer.parseInt(form.group(1)), !form.group(2).isEmpty());
      if (share.amount > 0 && (!share.percent || share.amount <= 100)) {
        return share;
      }
    }
    throw new IllegalArgumentException(
        "'" + text + "' is not a whole number from 1, or a percentage such as 50%.");
  }

  /** The number itself, or the percentage of {@code whole} rounded up. */
  public int of(int whole) {
    return percent ? (int) (((long) whole * amount + 99) / 100) : amount;
  }
}
