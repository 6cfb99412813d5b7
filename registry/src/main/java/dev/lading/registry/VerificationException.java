package dev.lading.registry;

/** No trusted key vouches for a release. None of its content was fetched. */
public final class VerificationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String image;

    VerificationException(String location, String image, String reason) {
        super(location + " cannot be verified: " + reason);
        this.image = image;
    }

    /** The digest reference that was refused, to open if the check is waived; empty for a local source. */
    public String image() {
        return image;
    }
}
