package dev.lading.applier.kube;

import java.time.Duration;

/** A finished request. The code is 0 when no reply came. */
public record Call(String method, int code, Duration took) {}
