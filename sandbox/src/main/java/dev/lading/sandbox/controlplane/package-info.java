/** Configures and runs etcd, kube-apiserver and kube-controller-manager. */
@NullMarked
package dev.lading.sandbox.controlplane;

import org.jspecify.annotations.NullMarked;
