package dev.waybill.transport;

import java.util.List;

/**
 * What one fetch brought. The lists are not copied, and the adapter never changes them afterwards.
 *
 * @param revoked earlier deliveries that now belong to another member: do not start, acknowledge or
 *     release them
 */
public record Fetched(List<Delivery> deliveries, List<Gap> gaps, List<Delivery> revoked) {
  public static final Fetched NOTHING = of(List.of());

  public static Fetched of(List<Delivery> deliveries) {
    return new Fetched(deliveries, List.of(), List.of());
  }
}
