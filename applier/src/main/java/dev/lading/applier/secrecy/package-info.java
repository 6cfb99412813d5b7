/** Keeps Secret values out of text that people or logs will see. */
@NullMarked
package dev.lading.applier.secrecy;

import org.jspecify.annotations.NullMarked;
