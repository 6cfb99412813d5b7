package dev.lading.payload.read;

import dev.lading.payload.Layout;
import dev.lading.payload.Limits;
import dev.lading.payload.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Reads payloads. Each method throws a {@link PayloadException} with every read error at once. */
public final class PayloadReader {
    private static final String STDIN = "<stdin>";

    private PayloadReader() {}

    /** Reads a directory, one file of manifests, or a tar that may be gzipped. */
    public static Payload read(Path path, ReadOptions options) {
        if (Files.isDirectory(path)) {
            return read(path.toString(), PayloadFiles.list(path), Source.of(path), options);
        }
        try (InputStream in = Files.newInputStream(path)) {
            return read(in, path.getFileName().toString(), options);
        } catch (IOException e) {
            throw ReadErrors.of(path.toString(), e);
        }
    }

    /** Reads manifests, or a tar of them, from a stream, which it leaves open. */
    public static Payload read(InputStream stdin, ReadOptions options) {
        try {
            return read(stdin, STDIN, options);
        } catch (IOException e) {
            throw ReadErrors.of(STDIN, e);
        }
    }

    /**
     * Reads files held in memory, such as an image's, as if they were a directory.
     *
     * @param origin what to call the payload in an error
     */
    public static Payload read(String origin, Map<String, byte[]> files, ReadOptions options) {
        return read(origin, PayloadFiles.inOrder(files.keySet()), Source.of(files), options);
    }

    /** Whether a stream, which must support marks, starts as a tar or gzip does. Nothing is consumed. */
    public static boolean isArchive(InputStream content) throws IOException {
        content.mark(Tars.HEADER_BYTES);
        byte[] head = content.readNBytes(Tars.HEADER_BYTES);
        content.reset();
        return Tars.isArchive(head);
    }

    private static Payload read(InputStream in, String name, ReadOptions options) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(in, Tars.HEADER_BYTES) {
            @Override
            public int available() {
                return 1; // Asking a pipe fails, and gzip reads its next member only when told that more may come.
            }
        };
        byte[] head = stream.readNBytes(Tars.HEADER_BYTES);
        stream.unread(head);
        if (Tars.isArchive(head)) {
            Map<String, byte[]> files = Tars.read(stream, name, PayloadFiles::wanted);
            return within(PayloadFiles.wrapper(files.keySet()), name, files.keySet(), Source.of(files), options);
        }
        byte[] content = stream.readNBytes(Limits.FILE_BYTES + 1);
        Parsing parsing = new Parsing(Source.of(Map.of(name, content)), options.cache());
        try (parsing) {
            parsing.add(name);
        }
        return parsing.payload(name, Layout.PLAIN, null);
    }

    private static Payload read(String origin, List<String> all, Source source, ReadOptions options) {
        // Read from outside its folder, a release would lose its version, and with it the version rules.
        String wrapper = PayloadFiles.wrapper(all);
        if (!wrapper.isEmpty()
                && (all.contains(wrapper + PayloadFiles.METADATA)
                        || all.contains(wrapper + PayloadFiles.RELEASE + PayloadFiles.METADATA))) {
            return within(wrapper, origin, all, source, options);
        }
        List<String> names = FileList.narrow(all, source);
        Renderers.refuseCharts(origin, names);
        Layout layout = PayloadFiles.layout(names);
        ReleaseFiles release = ReleaseFiles.read(layout, names, source);
        Parsing parsing = new Parsing(
                layout == Layout.OPENSHIFT ? source.rendered(new Templates(options, release.images())) : source,
                options.cache());
        try (parsing) {
            parsing.report(release.errors());
            for (String name : names) {
                if (PayloadFiles.isManifest(name) || Renderers.isKustomization(name)) {
                    parsing.add(name);
                }
            }
        }
        return parsing.payload(origin, layout, release.metadata());
    }

    private static Payload within(
            String folder, String origin, Collection<String> names, Source source, ReadOptions options) {
        return read(
                origin,
                PayloadFiles.inOrder(names.stream()
                        .map(name -> name.substring(folder.length()))
                        .toList()),
                source.within(folder),
                options);
    }
}
