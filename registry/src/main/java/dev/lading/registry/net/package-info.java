/** What clusters, registries and update services share: proxies, trust and the wording of network failures. */
@NullMarked
package dev.lading.registry.net;

import org.jspecify.annotations.NullMarked;
