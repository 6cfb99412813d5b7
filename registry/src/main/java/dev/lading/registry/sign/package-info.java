/** Verifies cosign's key signatures. */
@NullMarked
package dev.lading.registry.sign;

import org.jspecify.annotations.NullMarked;
