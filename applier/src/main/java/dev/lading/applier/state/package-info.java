/** What Lading keeps in a cluster for each release: an inventory, a Lease and a ClusterVersion. */
@NullMarked
package dev.lading.applier.state;

import org.jspecify.annotations.NullMarked;
