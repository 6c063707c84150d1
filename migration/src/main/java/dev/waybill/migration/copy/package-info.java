/** Copying exactly once from any source to any target, and comparing the two afterwards. */
@NullMarked
package dev.waybill.migration.copy;

import org.jspecify.annotations.NullMarked;
