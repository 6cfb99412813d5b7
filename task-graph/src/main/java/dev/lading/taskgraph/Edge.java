package dev.lading.taskgraph;

/** {@code after} starts only once {@code before} is done; the reason is for people. */
public record Edge<K>(K before, K after, String reason) {}
