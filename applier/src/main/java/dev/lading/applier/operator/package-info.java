/** The long-lived form of the engine: it holds a release in place and carries out the upgrades that are asked for. */
@NullMarked
package dev.lading.applier.operator;

import org.jspecify.annotations.NullMarked;
