package dev.waybill.migration;

import dev.waybill.transport.Message;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a migration would do.
 *
 * @param guarantee what the copy promises for this pair of transports
 * @param backlog entries still to be copied, where the source keeps any
 * @param sample the oldest entry, if there is one that can be copied
 * @param gained what the target guarantees and the source does not
 * @param lost the reverse
 */
public record Plan(
    String guarantee,
    OptionalLong backlog,
    List<Status.Group> groups,
    Optional<Sample> sample,
    List<String> gained,
    List<String> lost,
    List<String> risks,
    List<String> next) {
  /** An entry as the target would hold it. From Kafka to a stream, the headers are its fields. */
  public record Sample(String id, Message message) {}
}
