/**
 * The steps that scenarios are composed of. A step that injects a fault also proves that it fired.
 */
@NullMarked
package dev.waybill.scenarios.steps;

import org.jspecify.annotations.NullMarked;
