/** Authenticated HTTP to an API server, set up from a kubeconfig as kubectl would. */
@NullMarked
package dev.lading.applier.connect;

import org.jspecify.annotations.NullMarked;
