package dev.lading.bench.faults;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The results as Markdown: a row for each fault, then each violation with the course that repeats it. */
record Report(long seed, Duration took, List<Course.Result> results) {
    private static final int LONGEST_DETAIL = 900;

    boolean isClean() {
        return results.stream().allMatch(result -> result.violations().isEmpty());
    }

    String markdown() {
        StringBuilder text = new StringBuilder("| Fault | Runs | What struck | Violations |\n|---|--:|---|--:|\n");
        Map<String, List<Course.Result>> rows = results.stream()
                .filter(result -> !result.row().isEmpty())
                .collect(Collectors.groupingBy(Course.Result::row, TreeMap::new, Collectors.toList()));
        rows.forEach((row, runs) ->
                text.append("| %s | %d | %s | %d |\n".formatted(row, runs.size(), strikes(runs), violations(runs))));
        text.append("\nSeed %d: %d runs and %d violations in %d s.\n"
                .formatted(
                        seed,
                        rows.values().stream().mapToInt(List::size).sum(),
                        violations(results),
                        took.toSeconds()));
        if (!isClean()) {
            text.append("\n| Course | Edition | Broken | Detail |\n|---|---|---|---|\n");
            results.forEach(result -> text.append(violationRows(result)));
            text.append("\nRepeat one with `bench/faults --seed " + seed + " COURSE`.\n");
        }
        return text.toString();
    }

    static String violationRows(Course.Result result) {
        return result.violations().stream()
                .map(violation -> "| %s | %s | %s | %s |\n"
                        .formatted(
                                result.course(),
                                result.edition().version(),
                                violation.invariant().promise(),
                                cell(violation.detail())))
                .collect(Collectors.joining());
    }

    private static int violations(List<Course.Result> runs) {
        return runs.stream().mapToInt(run -> run.violations().size()).sum();
    }

    private static String strikes(List<Course.Result> runs) {
        Map<String, Integer> total = new TreeMap<>();
        runs.forEach(run -> run.strikes().forEach((fault, times) -> total.merge(fault, times, Integer::sum)));
        return total.entrySet().stream()
                .map(strike -> strike.getKey() + ": " + strike.getValue())
                .collect(Collectors.joining(", "));
    }

    private static String cell(String detail) {
        String line = detail.replaceAll("[\\s`|]+", " ");
        return "`" + line.substring(0, Math.min(line.length(), LONGEST_DETAIL)) + "`";
    }
}
