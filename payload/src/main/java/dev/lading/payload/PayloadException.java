package dev.lading.payload;

import java.util.List;
import java.util.stream.Collectors;

/** A payload that cannot be used, with everything found wrong in it. Nothing was written. */
public final class PayloadException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Finding> findings;

    public PayloadException(List<Finding> findings) {
        super(findings.stream().filter(Finding::blocks).map(Finding::toString).collect(Collectors.joining("\n")));
        this.findings = List.copyOf(findings);
    }

    public PayloadException(Finding finding) {
        this(List.of(finding));
    }

    public List<Finding> findings() {
        return findings;
    }
}
