package dev.waybill.migration.copy;

/** Hears from a running copy, on the copy's threads. */
public interface CopyListener {
  CopyListener QUIET = new CopyListener() {};

  /** Called after each commit, the first of which comes once the source is being read. */
  default void committed(Progress progress) {}

  /** A gap, a skipped entry, or a failure that will be retried. */
  default void warning(String sentence) {}
}
