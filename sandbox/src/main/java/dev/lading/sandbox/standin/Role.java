package dev.lading.sandbox.standin;

import java.io.IOException;
import java.time.Duration;

/** Looks after one object for as long as it exists. It is called on one thread, so it may keep state. */
interface Role {
    Duration UNTIL_IT_CHANGES = Duration.ofDays(1);
    Duration SOON = Duration.ofMillis(250);

    /** Acts on the object's latest form, and says when to be called again if it does not change. */
    Duration act(Resource latest) throws IOException, InterruptedException;
}
