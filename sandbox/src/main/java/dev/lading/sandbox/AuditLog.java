package dev.lading.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** Follows the API server's audit log, parsing each line once. */
final class AuditLog {
    private final Path file;
    private final List<AuditEntry> entries = new ArrayList<>();
    private long parsedBytes;

    AuditLog(Path file) {
        this.file = file;
    }

    synchronized List<AuditEntry> read() throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(parsedBytes);
            byte[] bytes = in.readAllBytes();
            int lineStart = 0;
            for (int i = 0; i < bytes.length; i++) {
                if (bytes[i] == '\n') {
                    entries.add(AuditEntry.of(JsonMapper.shared().readTree(bytes, lineStart, i - lineStart)));
                    lineStart = i + 1;
                }
            }
            parsedBytes += lineStart;
        }
        return List.copyOf(entries);
    }
}
