/** An order service that names no broker: {@code orders.url} chooses a List, Streams or Kafka. */
@NullMarked
package dev.waybill.examples.orders;

import org.jspecify.annotations.NullMarked;
