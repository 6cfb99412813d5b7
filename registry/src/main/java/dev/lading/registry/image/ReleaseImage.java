package dev.lading.registry.image;

import dev.lading.payload.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.SortedMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import tools.jackson.databind.node.ObjectNode;

/** A payload as the two blobs of an image. Only names and content go in: no time, owner, mode or platform. */
@SuppressWarnings("ArrayRecordComponent") // Blobs in passing, never compared.
public record ReleaseImage(byte[] config, byte[] layer) {
    /** The version is the release-metadata's, or empty. */
    public static ReleaseImage of(SortedMap<String, byte[]> files, String version) throws IOException {
        byte[] tar = tar(files);
        var layer = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(layer)) {
            gzip.write(tar);
        }
        ObjectNode config = Json.object().put("architecture", "amd64").put("os", "linux");
        ObjectNode labels = config.putObject("config").putObject("Labels");
        if (!version.isEmpty()) {
            labels.put("io.openshift.release", version).put("org.opencontainers.image.version", version);
        }
        config.putObject("rootfs").put("type", "layers").putArray("diff_ids").add(Digests.of(tar));
        return new ReleaseImage(Json.MAPPER.writeValueAsBytes(config), layer.toByteArray());
    }

    private static byte[] tar(SortedMap<String, byte[]> files) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(bytes, "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (var file : files.entrySet()) {
                var entry = new TarArchiveEntry(file.getKey());
                entry.setModTime(0);
                entry.setSize(file.getValue().length);
                tar.putArchiveEntry(entry);
                tar.write(file.getValue());
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
