/** The sandbox's own certificate authority. */
@NullMarked
package dev.lading.sandbox.tls;

import org.jspecify.annotations.NullMarked;
