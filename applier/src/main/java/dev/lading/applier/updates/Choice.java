package dev.lading.applier.updates;

import java.util.List;

/**
 * A version that the channel offers.
 *
 * @param image empty when it is not a step from the current version
 * @param via the versions that come first; none for a single step
 * @param risks why it is not recommended, each as {@code NAME: MESSAGE URL}
 */
public record Choice(String version, String image, boolean recommended, List<String> via, List<String> risks) {}
