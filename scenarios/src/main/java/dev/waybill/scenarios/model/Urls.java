package dev.waybill.scenarios.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.stream.Collectors;

/** Builds transport URLs. */
public final class Urls {
  private Urls() {}

  /** The URL with these settings added to its query. */
  public static String with(String url, Map<String, String> settings) {
    if (settings.isEmpty()) {
      return url;
    }
    return settings.entrySet().stream()
        .map(setting -> escaped(setting.getKey()) + "=" + escaped(setting.getValue()))
        .collect(Collectors.joining("&", url + (url.contains("?") ? "&" : "?"), ""));
  }

  public static String escaped(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
