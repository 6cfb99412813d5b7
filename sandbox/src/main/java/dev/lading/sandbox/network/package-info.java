/** The only way out of the API server. */
@NullMarked
package dev.lading.sandbox.network;

import org.jspecify.annotations.NullMarked;
