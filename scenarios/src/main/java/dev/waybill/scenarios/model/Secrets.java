package dev.waybill.scenarios.model;

import dev.waybill.transport.spi.Setting;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the secrets among settings out of reports. */
public final class Secrets {

  private static final Pattern SETTING_IN_URL = Pattern.compile("(?<=[?&])([\\w.-]+)=([^&\\s']*)");

  private static final Pattern QUOTED_PASSWORD =
      Pattern.compile("(?i)(?:password|secret)\\s*=\\s*\"([^\"]+)\"");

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

  /** The secrets in a setting: its value, and the quoted password if that is a login. */
  public static List<String> within(String name, String text) {
    return Setting.soundsSecret(name)
        ? Stream.concat(
                Stream.of(text),
                QUOTED_PASSWORD.matcher(text).results().map(match -> match.group(1)))
            .toList()
        : List.of();
  }

  /** The text without these secrets, whether they stand as they are or as in a URL. */
  public static String without(List<String> secrets, String text) {
    String rest = text;
    for (String secret : secrets) {
      rest =
          secret.isEmpty()
              ? rest
              : rest.replace(Urls.escaped(secret), "***").replace(secret, "***");
    }
    return rest;
  }

  /** The setting's value, unless its name says that it is a secret. */
  public static String hide(String name, String text) {
    return Setting.soundsSecret(name) ? "***" : text;
  }
}
