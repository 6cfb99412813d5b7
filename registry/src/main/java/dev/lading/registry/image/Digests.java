package dev.lading.registry.image;

import dev.lading.payload.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** Content addresses, in the form {@code sha256:HEX}. */
public final class Digests {
    static final String FORM = "sha256:[0-9a-f]{64}";
    private static final String PREFIX = "sha256:";

    private Digests() {}

    public static String of(byte[] content) {
        return PREFIX + HexFormat.of().formatHex(Sha256.of(content));
    }

    public static String of(InputStream content) throws IOException {
        return PREFIX + HexFormat.of().formatHex(DigestUtils.digest(Sha256.start(), content));
    }

    public static String hex(String digest) {
        return digest.substring(PREFIX.length());
    }

    /** A digest that a document named, checked because it becomes part of a path or URL. */
    public static String checked(String digest) throws IOException {
        if (!digest.matches(FORM)) {
            throw new IOException("the image names content by something other than a sha256 digest");
        }
        return digest;
    }

    public static void expect(String expected, String actual) throws IOException {
        if (!expected.equals(actual)) {
            throw new IOException("the content of " + expected + " does not match its digest");
        }
    }
}
