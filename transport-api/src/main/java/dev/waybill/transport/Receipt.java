package dev.waybill.transport;

import java.util.Optional;
import java.util.OptionalLong;

/** The broker's confirmation of a publish. Adapters may implement it, to make the text lazily. */
public interface Receipt {
  /** A confirmation that says nothing more. */
  Receipt PLAIN = new Receipt() {};

  /** Where the message was stored, as {@link Delivery#position} will give it. */
  default Optional<String> position() {
    return Optional.empty();
  }

  /** How many subscribers the broker passed it to, where it stores nothing. */
  default OptionalLong receivers() {
    return OptionalLong.empty();
  }

  static Receipt at(String position) {
    return new Receipt() {
      @Override
      public Optional<String> position() {
        return Optional.of(position);
      }
    };
  }

  static Receipt receivedBy(long receivers) {
    return new Receipt() {
      @Override
      public OptionalLong receivers() {
        return OptionalLong.of(receivers);
      }
    };
  }
}
