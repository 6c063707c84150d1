package dev.waybill.transport.spi;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A setting's one definition, which parsing, errors, help and the reference page all read.
 *
 * <p>It has no default until {@link #withDefault} gives one. Read one that has a default with
 * {@link TransportUrl#get}, and any other with {@link TransportUrl#find}.
 */
public final class Setting<T> {
  private static final String SECRET = "secret";
  private static final Pattern SOUNDS_SECRET =
      Pattern.compile(
          "(?i)pass(?!word-env)|auth|secret|jaas|token|credential|\\.key$|^user$|user\\.info");

  private final String name;
  private final String type;
  private final String meaning;
  private final Function<String, T> parser;
  private final Optional<String> defaultText;

  private Setting(
      String name,
      String type,
      String meaning,
      Function<String, T> parser,
      Optional<String> defaultText) {
    this.name = name;
    this.type = type;
    this.meaning = meaning;
    this.parser = parser;
    this.defaultText = defaultText;
  }

  /** A setting of any type. The parser refuses with an {@link IllegalArgumentException}. */
  public static <T> Setting<T> of(
      String name, String type, String meaning, Function<String, T> parser) {
    return new Setting<>(name, type, meaning, parser, Optional.empty());
  }

  /** A whole number from {@code min} to {@code max}. */
  public static Setting<Integer> integer(String name, int min, int max, String meaning) {
    return of(
        name,
        "integer",
        meaning,
        text -> {
          boolean fits =
              text.matches("-?\\d{1,18}")
                  && Long.parseLong(text) >= min
                  && Long.parseLong(text) <= max;
          require(fits, text, "a whole number from " + min + " to " + max);
          return Integer.valueOf(text);
        });
  }

  /** A duration above zero. */
  public static Setting<Duration> duration(String name, String meaning) {
    return of(
        name,
        "duration",
        meaning,
        text -> {
          Duration duration = Durations.parse(text);
          require(!duration.isZero(), text, "a duration of 1ms or more");
          return duration;
        });
  }

  /** A number of bytes, from 1 to 1 GiB. */
  public static Setting<Long> size(String name, String meaning) {
    return of(
        name,
        "size",
        meaning,
        text -> {
          long bytes = Sizes.parse(text);
          require(bytes > 0 && bytes <= 1L << 30, text, "a size from 1 to 1GiB");
          return bytes;
        });
  }

  /** True or false, and false by default. */
  public static Setting<Boolean> flag(String name, String meaning) {
    return Setting.of(
            name,
            "true or false",
            meaning,
            text -> {
              require(
                  text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"),
                  text,
                  "true or false");
              return Boolean.valueOf(text);
            })
        .withDefault("false");
  }

  public static Setting<String> text(String name, String meaning) {
    return of(name, "text", meaning, text -> text);
  }

  /** Text that is never shown. */
  public static Setting<String> secret(String name, String meaning) {
    return of(name, SECRET, meaning, text -> text);
  }

  public static Setting<Path> path(String name, String meaning) {
    return of(name, "file", meaning, Path::of);
  }

  /** One of an enum's constants, written in lower case with hyphens. */
  public static <E extends Enum<E>> Setting<E> choice(String name, E byDefault, String meaning) {
    Map<String, E> choices = new LinkedHashMap<>();
    for (E constant : byDefault.getDeclaringClass().getEnumConstants()) {
      choices.put(spelling(constant), constant);
    }
    String type = String.join(" or ", choices.keySet());
    return Setting.of(
            name,
            type,
            meaning,
            text -> {
              require(choices.containsKey(text), text, type);
              return requireNonNull(choices.get(text));
            })
        .withDefault(spelling(byDefault));
  }

  /** Whether to hide the value of a name that has no definition, such as a broker's own setting. */
  public static boolean soundsSecret(String name) {
    return SOUNDS_SECRET.matcher(name).find();
  }

  /** The same setting with this default, written as a user would write it. */
  public Setting<T> withDefault(String text) {
    return new Setting<>(name, type, meaning, parser, Optional.of(text));
  }

  public String name() {
    return name;
  }

  /** The values that it takes, in words. */
  public String type() {
    return type;
  }

  public String meaning() {
    return meaning;
  }

  public Optional<String> defaultText() {
    return defaultText;
  }

  boolean isSecret() {
    return type.equals(SECRET);
  }

  /**
   * Throws {@link IllegalArgumentException}, saying what would do, if the text is no such value.
   */
  public T parse(String text) {
    return parser.apply(text);
  }

  private static String spelling(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static void require(boolean condition, String text, String expected) {
    if (!condition) {
      throw new IllegalArgumentException("'" + text + "' is not " + expected + ".");
    }
  }
}
