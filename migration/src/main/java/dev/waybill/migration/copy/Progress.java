package dev.waybill.migration.copy;

/**
 * What a copy has committed.
 *
 * @param copied entries that this run copied
 * @param total entries that every run together has copied
 * @param lag how much it has yet to read, including what it will pass over
 * @param passedOver entries of this run that had come from the target
 * @param gaps losses that this run reported
 */
public record Progress(
    long copied, long total, long lag, long passedOver, long skipped, long gaps) {
  public static final Progress NONE = new Progress(0, 0, 0, 0, 0, 0);

  public Progress plus(Progress other) {
    return new Progress(
        copied + other.copied,
        total + other.total,
        lag + other.lag,
        passedOver + other.passedOver,
        skipped + other.skipped,
        gaps + other.gaps);
  }
}
