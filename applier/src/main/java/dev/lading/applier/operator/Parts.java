package dev.lading.applier.operator;

import dev.lading.applier.Lading;
import dev.lading.applier.kube.Api;

/** What the parts of one operator share. */
record Parts(Lading lading, Settings settings, Voice voice, Bell bell) {
    /** Each request is made once: the loop that makes it is what retries. */
    Api api() {
        return lading.api().once();
    }

    String release() {
        return settings.release();
    }
}
