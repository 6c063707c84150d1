package dev.waybill.scenarios.model;

import dev.waybill.transport.spi.Names;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Enum constants as users write them: lower case, with hyphens. */
public final class Labels {
  private Labels() {}

  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant with this label. {@code kind} names what was asked for in the refusal. */
  public static <E extends Enum<E>> E parse(Class<E> type, String kind, String label) {
    Map<String, E> known = new LinkedHashMap<>();
    EnumSet.allOf(type).forEach(constant -> known.put(of(constant), constant));
    return lookUp(known, kind, label);
  }

  /** The value of that name, or a refusal with the nearest name. */
  public static <T> T lookUp(Map<String, T> known, String kind, String name) {
    T value = known.get(name);
    if (value == null) {
      throw unknown(kind, name, known.keySet());
    }
    return value;
  }

  public static IllegalArgumentException unknown(
      String kind, String name, Collection<String> known) {
    return new IllegalArgumentException(
        ("Unknown " + kind + " '" + name + "'. " + Names.didYouMean(name, known)).strip());
  }
}
