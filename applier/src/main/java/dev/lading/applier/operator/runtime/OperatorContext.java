package dev.lading.applier.operator.runtime;

import dev.lading.applier.Lading;
import dev.lading.applier.kube.Api;

/** What the parts of one operator share. */
public record OperatorContext(Lading lading, Settings settings, Reporter reporter, Wakeup wakeup) {
    /** Each request is made once: the loop that makes it is what retries. */
    public Api api() {
        return lading.api().once();
    }

    public String release() {
        return settings.release();
    }
}
