/**
 * The publishers and consumers of a cell, which record what they do. The same code runs in the
 * harness and in its child processes.
 */
@NullMarked
package dev.waybill.scenarios.client;

import org.jspecify.annotations.NullMarked;
