package dev.lading.applier.status;

/** What {@code spec.desiredUpdate} asks for. The version or the image may be empty. */
public record DesiredUpdate(String version, String image, boolean force) {}
