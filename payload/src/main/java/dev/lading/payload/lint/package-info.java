/** Finds a payload's mistakes without a cluster: errors for what cannot work, warnings for what is doubtful. */
@NullMarked
package dev.lading.payload.lint;

import org.jspecify.annotations.NullMarked;
