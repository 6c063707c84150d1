package dev.waybill.ledger.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a report says about a profile.
 *
 * @param transport the URL scheme, such as {@code redis-streams}
 * @param guarantees the names of the guarantees that it declares
 * @param pitfall whether it is a client that is wrong on purpose
 * @param fixedBy the profile that mends a pitfall
 */
public record ProfileInfo(
    String description,
    String transport,
    List<String> guarantees,
    boolean pitfall,
    @Nullable String fixedBy) {
  public static final ProfileInfo NONE = of("", "", List.of());

  public ProfileInfo {
    guarantees = List.copyOf(guarantees);
  }

  /** A profile that is no pitfall. */
  public static ProfileInfo of(String description, String transport, List<String> guarantees) {
    return new ProfileInfo(description, transport, guarantees, false, null);
  }

  /** This profile as a pitfall that another one mends. */
  public ProfileInfo pitfallFixedBy(String profile) {
    return new ProfileInfo(description, transport, guarantees, true, profile);
  }
}
