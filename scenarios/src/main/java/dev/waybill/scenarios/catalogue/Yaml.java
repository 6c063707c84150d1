package dev.waybill.scenarios.catalogue;

import dev.waybill.scenarios.model.Labels;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** A place in a YAML file. Whatever is wrong there is refused with the file, line and key. */
final class Yaml {
  static final int MOST_BYTES = 1 << 20;
  static final int DEEPEST_NESTING = 20;

  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setSchema(new CoreSchema()).setMaxAliasesForCollections(1000).build();

  private final String file;
  private final String key;
  private final int line;
  private final @Nullable Node node;

  private Yaml(String file, String key, int line, @Nullable Node node) {
    this.file = file;
    this.key = key;
    this.line = line;
    this.node = node == null || node.getTag().equals(Tag.NULL) ? null : node;
  }

  static Yaml read(String file, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MOST_BYTES + 1);
    Yaml top = new Yaml(file, "", 1, null);
    if (bytes.length > MOST_BYTES) {
      throw top.error("A suite may be 1MiB at most.");
    }
    try {
      refuseDeepNesting(file, bytes);
      return new Yaml(file, "", 1, new Compose(SETTINGS).composeReader(text(bytes)).orElse(null));
    } catch (MarkedYamlEngineException e) {
      throw new Yaml(file, "", lineOf(e.getProblemMark()), null)
          .error("This is not valid YAML: " + e.getProblem() + ".");
    } catch (YamlEngineException e) {
      throw top.error("This is not YAML text in UTF-8 or UTF-16: " + e.getMessage() + ".");
    }
  }

  /** Composing recurses, so the depth is checked on the flat stream of events first. */
  private static void refuseDeepNesting(String file, byte[] bytes) {
    int depth = 0;
    for (Event event : new Parse(SETTINGS).parseReader(text(bytes))) {
      if (event instanceof CollectionEndEvent) {
        depth--;
      } else if (event instanceof CollectionStartEvent && ++depth > DEEPEST_NESTING) {
        throw new Yaml(file, "", lineOf(event.getStartMark()), null)
            .error("Nesting may be " + DEEPEST_NESTING + " deep at most.");
      }
    }
  }

  private static YamlUnicodeReader text(byte[] bytes) {
    return new YamlUnicodeReader(new ByteArrayInputStream(bytes));
  }

  private static int lineOf(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  boolean isAbsent() {
    return node == null;
  }

  boolean isText() {
    return node instanceof ScalarNode;
  }

  String text() {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw error(node == null ? "A value is missing." : "This must be a single value.");
  }

  <T> T as(Function<String, T> parser) {
    String text = text();
    return checked(() -> parser.apply(text));
  }

  /** What is read here, unless nothing is written here. */
  <T> T or(T otherwise, Function<Yaml, T> reader) {
    return isAbsent() ? otherwise : reader.apply(this);
  }

  /** The items of a list. A lone value is a list of one. */
  List<Yaml> items() {
    if (node instanceof SequenceNode sequence) {
      return sequence.getValue().stream()
          .map(item -> new Yaml(file, key, lineOf(item.getStartMark()), item))
          .toList();
    }
    return node == null ? List.of() : List.of(this);
  }

  Map<String, Yaml> entries() {
    Map<String, Yaml> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode mapping) {
      for (NodeTuple tuple : mapping.getValue()) {
        int at = lineOf(tuple.getKeyNode().getStartMark());
        String name = new Yaml(file, key, at, tuple.getKeyNode()).text();
        Yaml value = new Yaml(file, below(name), at, tuple.getValueNode());
        if (entries.put(name, value) != null) {
          throw value.error("This key is given twice. Remove one.");
        }
      }
    } else if (node != null) {
      throw error("This must be a mapping of 'name: value' lines.");
    }
    return entries;
  }

  /** Refuses any key but these. */
  Yaml only(Collection<String> keys) {
    entries()
        .forEach(
            (name, value) -> {
              if (!keys.contains(name)) {
                throw value.error(Labels.unknown("key", name, keys).getMessage());
              }
            });
    return this;
  }

  Yaml get(String name) {
    return entries().getOrDefault(name, new Yaml(file, below(name), line, null));
  }

  /** This place, as if nothing were written here. */
  Yaml withoutValue() {
    return new Yaml(file, key, line, null);
  }

  /** The inherited values, changed by this mapping. An empty entry removes the inherited one. */
  Map<String, String> over(Map<String, String> inherited, BiConsumer<String, String> check) {
    Map<String, String> values = new LinkedHashMap<>(inherited);
    entries()
        .forEach(
            (name, value) -> {
              if (!value.isAbsent()) {
                values.put(
                    name,
                    value.as(
                        text -> {
                          check.accept(name, text);
                          return text;
                        }));
              } else if (values.remove(name) == null) {
                throw value.error("A value is missing.");
              }
            });
    return Collections.unmodifiableMap(values);
  }

  /** Runs a check that knows nothing of files, and says where its refusal applies. */
  <T> T checked(Supplier<T> check) {
    try {
      return check.get();
    } catch (IllegalArgumentException e) {
      throw error(e.getMessage());
    }
  }

  IllegalArgumentException error(@Nullable String problem) {
    return new IllegalArgumentException(
        file + ", line " + line + (key.isEmpty() ? "" : ", key " + key) + ": " + problem);
  }

  private String below(String name) {
    return key.isEmpty() ? name : key + "." + name;
  }
}
