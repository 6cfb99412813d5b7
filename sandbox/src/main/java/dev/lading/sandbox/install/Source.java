package dev.lading.sandbox.install;

import java.io.IOException;
import java.nio.file.Path;

/** A place that programs come from. */
public interface Source {
    /** Puts the program's executables into {@code prefix/bin}. The prefix does not exist yet. */
    void install(Program program, Path prefix) throws IOException, InterruptedException;
}
