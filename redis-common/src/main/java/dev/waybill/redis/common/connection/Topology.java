package dev.waybill.redis.common.connection;

import dev.waybill.transport.TransportException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds the node that takes writes for a slot. Any thread may call, and may be blocked. */
interface Topology {
  Node locate(int slot);

  /** Throws {@link TransportException} if a new link's node is not what it was said to be. */
  default void verify(Link link) {}

  /** Blocks, until interrupted, closing links to a node that is still up and has lost its place. */
  default void watch() {}

  /** Says that a node failed or refused, so that what is remembered may be out of date. */
  default void doubt() {}

  /** The answer of the first node that has one. That node is asked first the next time. */
  static <T> T askAny(List<Node> nodes, Function<Node, T> question) {
    List<TransportException> failures = new ArrayList<>();
    for (Node node : List.copyOf(nodes)) {
      try {
        T answer = question.apply(node);
        nodes.remove(node);
        nodes.add(0, node);
        return answer;
      } catch (TransportException e) {
        failures.add(e);
      }
    }
    throw new TransportException(
        failures.stream().map(Throwable::getMessage).collect(Collectors.joining(" ")),
        failures.get(0));
  }
}
