/** Streams, Lists and channels as sources, a stream as a target, and a stream's groups. */
@NullMarked
package dev.waybill.migration.redis;

import org.jspecify.annotations.NullMarked;
