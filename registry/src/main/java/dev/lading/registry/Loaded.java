package dev.lading.registry;

import dev.lading.payload.Payload;

/**
 * A payload and where it came from.
 *
 * @param image {@code HOST/NAME@sha256:HEX}; empty unless it came from a registry
 * @param verified whether a trusted key signed that digest
 */
public record Loaded(Payload payload, String image, boolean verified) {}
