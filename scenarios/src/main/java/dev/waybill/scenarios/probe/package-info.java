/**
 * What is particular to one transport on the harness's side. A probe asks the broker itself, not
 * the adapter under test.
 */
@NullMarked
package dev.waybill.scenarios.probe;

import org.jspecify.annotations.NullMarked;
