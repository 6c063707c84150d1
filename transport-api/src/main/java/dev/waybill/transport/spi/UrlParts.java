package dev.waybill.transport.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.spi.TransportUrl.Host;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A URL taken apart. {@link java.net.URI} will not do: it takes no list of hosts, and its errors
 * quote the password.
 */
record UrlParts(
    String scheme,
    Optional<String> user,
    Optional<String> password,
    List<Host> hosts,
    String path,
    Map<String, String> query) {

  private static final Pattern URL =
      Pattern.compile(
          "(?<scheme>[A-Za-z][A-Za-z0-9+.-]*)://(?:(?<login>[^/?]*)@)?(?<hosts>[^/?]*)(?:/(?<path>[^?]*))?(?:\\?(?<query>.*))?");
  private static final Pattern HOST =
      Pattern.compile("(?:\\[(?<v6>[0-9A-Fa-f:.]+)]|(?<name>[\\w.-]+))(?::(?<port>\\d{1,5}))?");

  static UrlParts of(String url) {
    Matcher parts = URL.matcher(url.strip());
    if (!parts.matches()) {
      throw malformed("it does not start with a scheme and ://");
    }
    String path = Objects.toString(parts.group("path"), "");
    if (path.contains("@")) {
      throw malformed("it has an @ after a /");
    }
    String[] login = Objects.toString(parts.group("login"), "").split(":", 2);
    return new UrlParts(
        parts.group("scheme").toLowerCase(Locale.ROOT),
        unlessEmpty(login[0]),
        unlessEmpty(login.length == 2 ? login[1] : ""),
        parts.group("hosts").isEmpty()
            ? List.of()
            : Stream.of(parts.group("hosts").split(",", -1)).map(UrlParts::host).toList(),
        decode(path),
        query(Objects.toString(parts.group("query"), "")));
  }

  /** The URL without its password and its query. */
  @Override
  public String toString() {
    String login =
        password.isPresent() ? user.orElse("") + ":***@" : user.isPresent() ? "***@" : "";
    String servers = hosts.stream().map(Host::toString).collect(Collectors.joining(","));
    return scheme + "://" + login + servers + (path.isEmpty() ? "" : "/" + path);
  }

  private static Host host(String text) {
    Matcher host = HOST.matcher(text);
    if (!host.matches()) {
      throw malformed("its server is not HOST or HOST:PORT");
    }
    String name = host.group(host.group("v6") == null ? "name" : "v6");
    if (host.group("port") == null) {
      return new Host(name, OptionalInt.empty());
    }
    int port = Integer.parseInt(host.group("port"));
    if (port < 1 || port > 65_535) {
      throw malformed("its port is not from 1 to 65535");
    }
    return new Host(name, OptionalInt.of(port));
  }

  /** A name that is given twice keeps its last value, so that appending a setting overrides it. */
  private static Map<String, String> query(String text) {
    Map<String, String> query = new LinkedHashMap<>();
    for (String pair : text.split("&", -1)) {
      String[] sides = pair.split("=", 2);
      if (sides[0].contains("@")) {
        throw malformed("it has an @ after a ?");
      }
      if (!pair.isEmpty()) {
        query.put(decode(sides[0]), sides.length == 2 ? decode(sides[1]) : "");
      }
    }
    return query;
  }

  private static Optional<String> unlessEmpty(String text) {
    return text.isEmpty() ? Optional.empty() : Optional.of(decode(text));
  }

  @SuppressWarnings("UnusedException") // The decoder's message quotes what may be a password.
  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw malformed("it has a % without two hex digits after it");
    }
  }

  private static IllegalArgumentException malformed(String why) {
    return new IllegalArgumentException(
        "The URL is malformed: "
            + why
            + ". Write SCHEME://[USER:PASSWORD@]HOST:PORT[?NAME=VALUE&...], as in redis-streams://localhost:6379, with %2F for /, %3F for ? and %25 for % in a password.");
  }
}
