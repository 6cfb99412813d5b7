package dev.lading.sandbox;

import dev.lading.sandbox.install.Cache;
import dev.lading.sandbox.install.CondaForge;
import dev.lading.sandbox.install.MakersReleases;
import dev.lading.sandbox.install.Program;
import dev.lading.sandbox.install.Source;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds programs in KUBEBUILDER_ASSETS or on PATH, and installs what is missing into the user's cache. */
public final class Programs {
    private static final Pattern KUBECTL_MINOR = Pattern.compile("\"gitVersion\": \"v1\\.(\\d+)");
    private static final int OLDEST_KUBECTL_MINOR = 33; // kubectl supports a server one version newer.

    private final Map<String, String> environment;
    private final Source lastResort;

    Programs(Map<String, String> environment, Source lastResort) {
        this.environment = environment;
        this.lastResort = lastResort;
    }

    /** The executable of kubectl, oc, helm, cosign or crane. */
    public static Path find(String name) {
        return ofThisUser().tool(name);
    }

    /** The folder that holds etcd, kube-apiserver and kube-controller-manager of a version such as 1.34. */
    public static Path controlPlane(String version) {
        return ofThisUser().controlPlaneFolder(version);
    }

    private static Programs ofThisUser() {
        return new Programs(System.getenv(), MakersReleases.forThisMachine());
    }

    Path tool(String name) {
        Predicate<Path> fits = folder -> !name.equals("kubectl") || isRecentKubectl(folder.resolve(name));
        return locate(Program.tool(name), fits).resolve(name);
    }

    Path controlPlaneFolder(String version) {
        Pattern wanted = Pattern.compile("v" + Pattern.quote(version) + "\\b");
        return locate(
                Program.controlPlane(version),
                folder -> wanted.matcher(outputOf(folder.resolve("kube-apiserver"), "--version"))
                        .find());
    }

    private Path locate(Program program, Predicate<Path> fits) {
        return folderWith(program.executables(), fits)
                .orElseGet(
                        () -> SandboxException.attempt("install " + program.name(), () -> cache().binariesOf(program)));
    }

    private Optional<Path> folderWith(List<String> executables, Predicate<Path> fits) {
        return Stream.of("KUBEBUILDER_ASSETS", "PATH")
                .flatMap(variable ->
                        Stream.of(environment.getOrDefault(variable, "").split(File.pathSeparator)))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder).toAbsolutePath())
                .filter(folder -> executables.stream().map(folder::resolve).allMatch(Files::isExecutable))
                .filter(fits)
                .findFirst();
    }

    private Cache cache() {
        var sources = new ArrayList<Source>();
        Stream.of("micromamba", "mamba", "conda")
                .flatMap(name -> folderWith(List.of(name), _ -> true).map(folder -> folder.resolve(name)).stream())
                .findFirst()
                .ifPresent(client -> sources.add(new CondaForge(client)));
        sources.add(lastResort);
        return new Cache(cacheFolder(environment).resolve("programs"), sources, System.err::println);
    }

    static Path cacheFolder(Map<String, String> environment) {
        String configured = environment.getOrDefault("XDG_CACHE_HOME", "");
        Path base = configured.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(configured);
        return base.toAbsolutePath().resolve("lading");
    }

    private static boolean isRecentKubectl(Path kubectl) {
        var minor = KUBECTL_MINOR.matcher(outputOf(kubectl, "version", "--client", "--output=json"));
        return minor.find() && Integer.parseInt(minor.group(1)) >= OLDEST_KUBECTL_MINOR;
    }

    private static String outputOf(Path program, String... arguments) {
        var command = new ArrayList<>(List.of(program.toString()));
        command.addAll(List.of(arguments));
        return CommandResult.run(command, "").stdout();
    }
}
