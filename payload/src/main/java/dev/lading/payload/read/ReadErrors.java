package dev.lading.payload.read;

import dev.lading.payload.Finding;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Failures to get at a payload's bytes. */
final class ReadErrors {
    private ReadErrors() {}

    static PayloadException of(String file, String message, String fix) {
        return new PayloadException(Finding.error("unreadable", new Place(file, 0), "", message, fix));
    }

    static PayloadException of(String file, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "no such file or directory";
            case AccessDeniedException _ -> "permission denied";
            case FileSystemLoopException _ -> "a link leads back to a folder above it";
            case FileSystemException other -> Objects.requireNonNullElse(other.getReason(), "an I/O error");
            case EOFException _ -> "it is cut short";
            default -> Objects.requireNonNullElse(cause.getMessage(), "an I/O error");
        };
        return of(file, "cannot be read: " + reason, "");
    }
}
