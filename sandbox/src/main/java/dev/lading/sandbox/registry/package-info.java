/** A real image registry on loopback, with crane and cosign set up to use it. */
@NullMarked
package dev.lading.sandbox.registry;

import org.jspecify.annotations.NullMarked;
