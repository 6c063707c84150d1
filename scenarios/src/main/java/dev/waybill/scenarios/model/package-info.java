/** Scenarios, profiles and expectations as plain data. Nothing here touches a broker. */
@NullMarked
package dev.waybill.scenarios.model;

import org.jspecify.annotations.NullMarked;
