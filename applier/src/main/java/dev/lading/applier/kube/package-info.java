/** The Kubernetes API over raw HTTP: requests, errors, discovery and watches, for any kind. */
@NullMarked
package dev.lading.applier.kube;

import org.jspecify.annotations.NullMarked;
