package dev.lading.applier.status;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The counts in the Progressing message, which is where they outlive a restart under either CRD. */
record Tally(int done, int total, int percent) {
    private static final Pattern TEXT = Pattern.compile("(\\d{1,9}) of (\\d{1,9}) done \\((\\d{1,2})% complete\\)");

    static Tally recordedIn(ClusterVersion cv) {
        Matcher match = TEXT.matcher(
                cv.condition(Condition.PROGRESSING).map(Condition::message).orElse(""));
        return match.find()
                ? new Tally(
                        Integer.parseInt(match.group(1)),
                        Integer.parseInt(match.group(2)),
                        Integer.parseInt(match.group(3)))
                : new Tally(0, 0, 0);
    }

    static Tally of(Progress progress) {
        return new Tally(progress.done(), progress.total(), progress.percent());
    }

    /** An unfinished run's numbers: never below these, and never 100%. */
    Progress floorOf(Progress progress) {
        int highestDone = total == progress.total() ? Math.max(done, progress.done()) : progress.done();
        return progress.at(Math.clamp(progress.percent(), percent, 99), highestDone);
    }

    @Override
    public String toString() {
        return done + " of " + total + " done (" + percent + "% complete)";
    }
}
