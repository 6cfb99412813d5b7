package dev.lading.sandbox.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** conda-forge, through micromamba, mamba or conda. */
public record CondaForge(Path client) implements Source {
    @Override
    public void install(Program program, Path prefix) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(client.toString(), "create", "--yes", "--quiet"));
        command.addAll(List.of("--prefix", prefix.toString(), "--override-channels", "--channel", "conda-forge"));
        command.addAll(program.condaPackages());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(client.getFileName() + " failed: " + output.strip());
        }
    }
}
