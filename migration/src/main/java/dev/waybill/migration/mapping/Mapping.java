package dev.waybill.migration.mapping;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;

/** Which of an entry's fields are the key and the value. */
public final class Mapping {
  private final Optional<String> keyField;
  private final Optional<String> valueField;
  private final @Nullable String keyName;
  private final @Nullable JsonPointer keyPointer;

  /**
   * {@code keyField} is {@code NAME}, or {@code NAME#/json/pointer}, where no name means {@code
   * value}.
   */
  public Mapping(Optional<String> keyField, Optional<String> valueField) {
    if (keyField.filter(String::isEmpty).isPresent()
        || valueField.filter(name -> name.isEmpty() || name.contains("#/")).isPresent()) {
      throw new IllegalArgumentException(
          "The key field is a field's name, or NAME#/json/pointer, and the value field is a field's name. Neither can be empty.");
    }
    this.keyField = keyField;
    this.valueField = valueField;
    int pointer = keyField.map(text -> text.indexOf("#/")).orElse(-1);
    keyName =
        keyField
            .map(
                text ->
                    pointer < 0 ? text : pointer == 0 ? Fields.VALUE : text.substring(0, pointer))
            .orElse(null);
    keyPointer =
        pointer < 0 ? null : JsonPointer.compile(keyField.orElseThrow().substring(pointer + 1));
  }

  public Optional<String> keyField() {
    return keyField;
  }

  public Optional<String> valueField() {
    return valueField;
  }

  /**
   * The entry as a message.
   *
   * @param keyOptional whether an entry that lacks the key field becomes a message with no key
   * @throws UnfitEntryException if it lacks a field
   */
  public Message apply(Entry entry, boolean keyOptional) {
    if (keyName == null && valueField.isEmpty() && entry.isWholeAsMessage()) {
      return entry.message();
    }
    Fields fields = entry.fields();
    Fields searched = searchable(entry, fields);
    Header keyHolder = searched.get(requireNonNullElse(keyName, Fields.KEY));
    byte[] key = keyIn(keyHolder);
    if (key == null && keyName != null && !keyOptional) {
      throw new UnfitEntryException(
          "has no key at '"
              + keyField.orElseThrow()
              + "' (its fields are "
              + searched.names()
              + ")",
          "Correct --key-field, or add --allow-keyless to copy such entries with no key");
    }
    Header value = searched.get(valueField.orElse(Fields.VALUE));
    if (value == null && valueField.isPresent()) {
      throw new UnfitEntryException(
          "has no field '" + valueField.get() + "' (its fields are " + searched.names() + ")",
          "Correct --value-field");
    }
    if (value == null) {
      return Message.of(key, JsonFields.write(fields), List.of());
    }
    List<Header> headers = new ArrayList<>(valueField.isPresent() ? searched.all() : fields.all());
    headers.remove(value);
    if (keyPointer == null) {
      headers.remove(keyHolder);
    }
    if (entry.stored() == null && valueField.isPresent() && fields.get(valueField.get()) == null) {
      headers.remove(fields.get(Fields.VALUE)); // Its members are here, one by one.
    }
    return Message.of(key, value.value(), headers);
  }

  /**
   * The fields that {@link #apply} would have made this message from.
   *
   * @param ownFields whether the stream's entries have no field {@code value}
   */
  public Fields reverse(Message message, boolean ownFields) {
    Fields fields =
        ownFields && valueField.isEmpty()
            ? JsonFields.read(message.value())
            : new Fields(List.of());
    if (fields.all().isEmpty()) {
      if (keyName == null && valueField.isEmpty()) {
        return Fields.of(StreamEntry.fieldsOf(message));
      }
      fields = fields.and(List.of(new Header(valueField.orElse(Fields.VALUE), message.value())));
    }
    fields = fields.and(message.headers());
    byte[] key = message.key();
    String name = requireNonNullElse(keyName, Fields.KEY);
    if (key == null || Arrays.equals(key, keyIn(fields.get(name)))) {
      return fields;
    }
    return fields.and(
        List.of(
            new Header(keyPointer == null && fields.get(name) == null ? name : Fields.KEY, key)));
  }

  /** The flags that give this mapping. */
  public List<String> flags() {
    return Stream.concat(
            keyField.stream().flatMap(field -> Stream.of("--key-field", field)),
            valueField.stream().flatMap(field -> Stream.of("--value-field", field)))
        .toList();
  }

  /**
   * An element of a List or a channel is one string, so the members of its JSON count as fields.
   */
  private Fields searchable(Entry entry, Fields fields) {
    boolean complete =
        (keyName == null || fields.get(keyName) != null)
            && (valueField.isEmpty() || fields.get(valueField.get()) != null);
    return complete || entry.stored() != null
        ? fields
        : fields.and(JsonFields.read(entry.message().value()).all());
  }

  private byte @Nullable [] keyIn(@Nullable Header field) {
    if (field == null) {
      return null;
    }
    return keyPointer == null ? field.value() : JsonFields.scalarAt(field.value(), keyPointer);
  }
}
