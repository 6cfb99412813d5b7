package dev.lading.payload;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256, which every JVM has. */
public final class Sha256 {
    private Sha256() {}

    public static byte[] of(byte[] content) {
        return of(ByteBuffer.wrap(content));
    }

    /** Consumes the buffer. */
    public static byte[] of(ByteBuffer content) {
        MessageDigest digest = start();
        digest.update(content);
        return digest.digest();
    }

    public static MessageDigest start() {
        try {
            return MessageDigest.getInstance("SHA-256", Crypto.provider("SUN"));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
