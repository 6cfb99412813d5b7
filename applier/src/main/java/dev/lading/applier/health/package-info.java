/** Pure rules that say whether a live object is ready, and if not, what it waits for. */
@NullMarked
package dev.lading.applier.health;

import org.jspecify.annotations.NullMarked;
