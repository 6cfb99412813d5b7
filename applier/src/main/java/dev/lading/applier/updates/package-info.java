/** Which release comes next: what a channel offers, and what an administrator has asked for or approved. */
@NullMarked
package dev.lading.applier.updates;

import org.jspecify.annotations.NullMarked;
