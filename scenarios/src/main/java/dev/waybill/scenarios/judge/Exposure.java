package dev.waybill.scenarios.judge;

import dev.waybill.scenarios.model.Reach;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a cell's faults could touch.
 *
 * @param touched the messages of {@link Reach#FAULT}
 * @param faults how many faults there were
 * @param stalled whether a step proved that the consumer is stuck
 */
public record Exposure(
    RoaringBitmap touched, RoaringBitmap singledOut, long lastId, int faults, boolean stalled) {}
