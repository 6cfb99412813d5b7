package dev.lading.bench;

/**
 * One timed run. The server's figures cover the same span, and are zero for a command that needs no server.
 *
 * @param payloadWrites the requests that asked to change one of the payload's objects
 */
record Sample(Usage usage, double serverCpuSeconds, long requests, long payloadWrites) {}
