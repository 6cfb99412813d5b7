/** The only way out of the API server, and the Services that answer behind it. */
@NullMarked
package dev.lading.sandbox.network;

import org.jspecify.annotations.NullMarked;
