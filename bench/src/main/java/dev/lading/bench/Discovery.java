package dev.lading.bench;

import java.io.IOException;

/** A server lists a new CRD's kind a moment late. A peer that comes too early tries again, rather than all waiting. */
final class Discovery {
    private static final int ATTEMPTS = 10;

    private Discovery() {}

    interface Command {
        Shell.Ended run() throws IOException, InterruptedException;
    }

    static void runOnceCaughtUp(Command command) throws IOException, InterruptedException {
        Shell.Ended ended = command.run();
        for (int attempt = 1; attempt < ATTEMPTS && ended.stderr().contains("no matches for kind"); attempt++) {
            ended = command.run();
        }
        ended.orFail();
    }
}
