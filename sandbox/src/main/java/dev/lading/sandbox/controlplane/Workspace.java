package dev.lading.sandbox.controlplane;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder of one sandbox, open to its user alone. */
public final class Workspace implements AutoCloseable {
    private static final String MARK = ".lading-sandbox";
    private static final int LONGEST_PATH = 95;
    /** What a control plane and its owner write. The user may have put files of their own beside these. */
    private static final String OWN_FILES =
            "{etcd,etcd:?,egress,egress.yaml,audit-policy.yaml,volume-plugins,kubectl-cache,"
                    + "kubeconfig,controller-manager.kubeconfig,????????-????-????-????-????????????.kubeconfig,tokens.csv,"
                    + "ca.crt,serving.crt,serving.key,accounts.key,accounts.pub,keeper.pid,"
                    + "audit.log,etcd.log,kube-apiserver.log,kube-controller-manager.log,stand-in.log}";
    // The pause lets the control plane die first, so that it writes no new file.
    private static final String SWEEP = "trap '' HUP INT TERM; read -r _; sleep 1; rm -rf \"$0\"";

    private final Path directory;
    private final FileChannel lock;
    private final @Nullable Process sweeper;

    private Workspace(Path directory, @Nullable Process sweeper) throws IOException {
        this.directory = directory;
        this.sweeper = sweeper;
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
        lock = FileChannel.open(directory.resolve(MARK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (!claim(lock)) {
            lock.close();
            throw new IOException("another sandbox is running in " + directory);
        }
    }

    /** A folder that goes when it is closed or when this JVM ends. */
    public static Workspace temporary() throws IOException {
        Path directory = Files.createTempDirectory("lading-sandbox-");
        Process sweeper = new ProcessBuilder("/bin/sh", "-c", SWEEP, directory.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        return new Workspace(directory, sweeper);
    }

    /** A folder that stays: a new one, an empty one or an earlier sandbox's, whose cluster is discarded. */
    public static Workspace at(Path path) throws IOException {
        Path directory = Files.createDirectories(path).toRealPath();
        if (directory.toString().length() > LONGEST_PATH) {
            throw new IOException(
                    directory + " is too long to hold a socket; the limit is " + LONGEST_PATH + " characters");
        }
        Path mark = directory.resolve(MARK);
        boolean marked = Files.exists(mark);
        try (var inTheWay = Files.newDirectoryStream(directory, marked ? OWN_FILES : "*")) {
            if ((!marked || Files.size(mark) > 0) && inTheWay.iterator().hasNext()) {
                throw new IOException(directory + " holds files that are not a sandbox's; name an empty folder");
            }
        }
        var workspace = new Workspace(directory, null);
        workspace.lock.truncate(0);
        deleteOwnFiles(directory);
        return workspace;
    }

    /**
     * Deletes an ended sandbox's data, keys and logs; false while one runs. Beside a user's files the mark stays, so
     * that the next may start, and says that whatever is there from now on is the user's.
     */
    public static boolean erase(Path directory) throws IOException {
        Path file = directory.resolve(MARK);
        if (!Files.exists(file)) {
            return true;
        }
        try (FileChannel mark = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if (!claim(mark)) {
                return false;
            }
            if (mark.size() == 0) {
                deleteOwnFiles(directory);
                mark.write(UTF_8.encode("erased"));
            }
            try (Stream<Path> rest = Files.list(directory)) {
                if (rest.allMatch(file::equals)) {
                    Files.delete(file);
                }
            }
            return true;
        }
    }

    private static void deleteOwnFiles(Path directory) throws IOException {
        try (var files = Files.newDirectoryStream(directory, OWN_FILES)) {
            for (Path file : files) {
                deleteTree(file);
            }
        }
    }

    public static void deleteTree(Path root) throws IOException {
        if (Files.exists(root)) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    public Path directory() {
        return directory;
    }

    public Path file(String name) {
        return directory.resolve(name);
    }

    public Path auditLog() {
        return file("audit.log");
    }

    public Path egressSocket() {
        return file("egress");
    }

    public Path write(String name, String content) throws IOException {
        Path file = Files.writeString(file(name), content);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    }

    private static boolean claim(FileChannel mark) throws IOException {
        try {
            return mark.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisJvm) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
        if (sweeper != null) {
            deleteTree(directory);
            sweeper.destroyForcibly();
        }
    }
}
