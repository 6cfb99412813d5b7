package dev.lading.applier.options;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A named reason to refuse a run. Each is waived alone; there is no blanket force. */
public enum Check {
    DRY_RUN("the server rejects an object"),
    PERMISSIONS("a permission is missing"),
    IMMUTABLE("a change needs an object recreated, and that is not allowed for it"),
    CRD_STORED_VERSION("a CRD drops a version that objects are stored in"),
    CRD_DATA_LOSS("stored objects would lose fields under a new schema"),
    DOWNGRADE("the version is below the last completed one"),
    SKIPPED_MINOR("the version skips a minor release"),
    UPGRADE_PATH("the release does not list the current version as a previous one"),
    UPGRADEABLE("something in the cluster reports Upgradeable=False"),
    ADMIN_ACK("an administrator's acknowledgement is missing"),
    DIFFERENT_PRODUCT("the payload drops most of the installed release"),
    FOREIGN_OWNER("another release owns an object"),
    JOB_OUTCOME("a Job may have run already"),
    SIGNATURE("the release is not signed by a trusted key");

    /** The rules about versions, which OpenShift's {@code force: true} passes over. */
    public static final Set<Check> VERSION_RULES =
            Set.of(DOWNGRADE, SKIPPED_MINOR, UPGRADE_PATH, UPGRADEABLE, ADMIN_ACK);

    private final String meaning;

    Check(String meaning) {
        this.meaning = meaning;
    }

    /** @throws IllegalArgumentException for an unknown name, listing the known ones */
    public static Check named(String name) {
        return Arrays.stream(values())
                .filter(check -> check.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no check is named '" + name + "'; the checks are "
                        + Arrays.stream(values()).map(Check::toString).collect(Collectors.joining(", "))));
    }

    public String meaning() {
        return meaning;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
