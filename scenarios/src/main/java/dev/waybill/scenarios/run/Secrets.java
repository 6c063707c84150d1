package dev.waybill.scenarios.run;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the secrets among settings out of reports. */
public final class Secrets {
  private static final Pattern SOUNDS_SECRET =
      Pattern.compile("(?i)pass(?!word-env)|auth|secret|jaas|token|credential|\\.key$|^user$");

  private static final Pattern SETTING_IN_URL = Pattern.compile("(?<=[?&])([\\w.-]+)=([^&\\s']*)");

  private Secrets() {}

  /** The text without the passwords and secret settings of any URL in it. */
  public static String hideInUrls(String text) {
    return SETTING_IN_URL
        .matcher(text.replaceAll("(://[^\\s:/@]*:)\\S*@", "$1***@"))
        .replaceAll(
            setting ->
                Matcher.quoteReplacement(
                    setting.group(1) + "=" + hide(setting.group(1), setting.group(2))));
  }

  /** The setting's value, unless its name says that it is a secret. */
  public static String hide(String name, String text) {
    return SOUNDS_SECRET.matcher(name).find() ? "***" : text;
  }
}
