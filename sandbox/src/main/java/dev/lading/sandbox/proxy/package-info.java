/** Loopback proxies that put distance or faults between a client and a sandbox's API server. */
@NullMarked
package dev.lading.sandbox.proxy;

import org.jspecify.annotations.NullMarked;
