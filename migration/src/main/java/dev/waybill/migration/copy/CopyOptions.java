package dev.waybill.migration.copy;

import java.util.Set;

/**
 * What a copy may do.
 *
 * @param follow whether it keeps up until it is stopped
 * @param allowKeyless whether an entry without the key field is copied with no key
 * @param skip ids of entries that cannot be copied and are to be left out
 * @param acceptMissing whether it goes on after the source has lost entries that it had not copied
 */
public record CopyOptions(
    boolean follow, boolean allowKeyless, Set<String> skip, boolean acceptMissing) {
  /** Copies the backlog and stops at anything that would lose an entry. */
  public static final CopyOptions BACKLOG = new CopyOptions(false, false, Set.of(), false);

  /** The same, and then keeps up. */
  public static final CopyOptions FOLLOW = new CopyOptions(true, false, Set.of(), false);
}
