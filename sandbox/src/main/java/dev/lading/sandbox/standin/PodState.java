package dev.lading.sandbox.standin;

/** Where a Pod stands. {@link PodReport} words each state as a kubelet or scheduler would. */
sealed interface PodState {
    record Unschedulable(String message) implements PodState {}

    record Creating() implements PodState {}

    record CannotMount(String volume, String cause) implements PodState {}

    record CannotConfigure(String cause) implements PodState {}

    record CannotPull(String cause) implements PodState {}

    record Running() implements PodState {}

    record CrashLooping(int exitCode, String message) implements PodState {}

    record Exited(int exitCode, String message) implements PodState {}
}
