/** What an entry of the source becomes in the target, and the way back. Nothing here does I/O. */
@NullMarked
package dev.waybill.migration.mapping;

import org.jspecify.annotations.NullMarked;
