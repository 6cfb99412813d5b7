package dev.lading.bench;

import java.io.IOException;
import java.nio.file.Path;

/** A program under test, used as its own users would use it. */
interface Contestant {
    /**
     * One thing to do.
     *
     * @param installed what the cluster already has
     */
    record Request(Action action, Release release, Release installed, Path kubeconfig) {}

    String name();

    /** Throws a {@link BenchFailure} unless the program succeeds. */
    void perform(Request request, Shell shell) throws IOException, InterruptedException;
}
