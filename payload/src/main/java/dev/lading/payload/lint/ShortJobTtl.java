package dev.lading.payload.lint;

import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;

/** A Job that may be cleaned up before anyone has seen how it ended. */
final class ShortJobTtl implements Rule {
    private static final int SAFE_SECONDS = 60;

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        if (manifest.id().is(Kinds.JOB)
                && manifest.tree().at("/spec/ttlSecondsAfterFinished").intValue(SAFE_SECONDS) < SAFE_SECONDS) {
            report.warning(
                    "short-job-ttl",
                    "spec.ttlSecondsAfterFinished",
                    "the Job may be deleted before its outcome is seen, which never counts as success",
                    "Use " + SAFE_SECONDS + " or more");
        }
    }
}
