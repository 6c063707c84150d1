/**
 * What results amount to, whatever the medium: the matrix, the guarantees and the fit for a job.
 *
 * <p>Every report takes its wording from here, so that they agree. Nothing here escapes or writes.
 */
@NullMarked
package dev.waybill.reports.summary;

import org.jspecify.annotations.NullMarked;
