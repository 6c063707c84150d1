/**
 * The steps of a migration, and what each reports. Start at {@link
 * dev.waybill.migration.Migration}.
 *
 * <p>The subpackages are its parts. They are public only for each other and for the Connect plugin.
 */
@NullMarked
package dev.waybill.migration;

import org.jspecify.annotations.NullMarked;
