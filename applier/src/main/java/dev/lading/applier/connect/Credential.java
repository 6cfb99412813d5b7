package dev.lading.applier.connect;

import org.jspecify.annotations.Nullable;

/** What proves one request's sender: an Authorization header (or ""), a client certificate, both or neither. */
record Credential(String authorization, @Nullable ClientCertificate certificate) {
    static final Credential NONE = new Credential("", null);

    /** Such a token would be sent altered, and be refused without a hint of why. */
    static String bearer(String token, Entry user) {
        if (token.chars().anyMatch(c -> c < ' ' || c > '~')) {
            throw user.problem("the token holds characters that no HTTP header can carry");
        }
        return token.isEmpty() ? "" : "Bearer " + token;
    }

    @Override
    public String toString() {
        return "Credential";
    }
}
