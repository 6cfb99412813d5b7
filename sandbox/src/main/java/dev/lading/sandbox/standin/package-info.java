/** Plays the kubelet, the scheduler and the operators that a sandbox lacks. */
@NullMarked
package dev.lading.sandbox.standin;

import org.jspecify.annotations.NullMarked;
