/** The operator's ClusterVersion and inventory: watched, validated, and restored when damaged. */
@NullMarked
package dev.lading.applier.operator.records;

import org.jspecify.annotations.NullMarked;
