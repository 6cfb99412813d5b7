package dev.lading.bench.faults;

import dev.lading.bench.CommonOptions;
import dev.lading.sandbox.SandboxException;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The fault harness's command line. */
@Command(
        name = "bench/faults",
        description = "Kills, starves and misleads real Lading processes, checks the cluster, and prints Markdown.",
        showDefaultValues = true)
public final class Harness implements Callable<Integer> {
    @Parameters(paramLabel = "COURSE", description = "Names, or globs such as 'kill-*'. None means all.")
    List<String> patterns = List.of("*");

    @Option(names = "--seed", description = "Decides every fault.")
    long seed = 1;

    @Option(names = "--kills", description = "Runs that are killed.")
    int kills = 200;

    @Option(names = "--outages", description = "Runs under which the control plane goes down, in pairs.")
    int outages = 20;

    @Option(names = "--outage-seconds", description = "The length of the second outage of each pair.")
    int outageSeconds = 90;

    @Option(names = "--flaky", description = "Runs in which 30%% of the requests fail.")
    int flaky = 50;

    @Option(names = "--rivals", description = "Runs with a second writer.")
    int rivals = 50;

    @Option(
            names = "--parallel",
            description = "Busy courses that run at once. As many that mostly wait run beside them.")
    int parallel = 2 * Runtime.getRuntime().availableProcessors() + 1;

    @Mixin
    CommonOptions common = new CommonOptions();

    @Option(names = "--list", description = "Names the courses.")
    boolean list;

    private final List<Course.Result> results = new CopyOnWriteArrayList<>();

    Harness() {}

    public static void main(String[] args) {
        // A frozen process would outlive the harness.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> ProcessHandle.current()
                        .children()
                        .filter(child -> child.info().command().orElse("").endsWith("java"))
                        .forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Harness()).execute(args));
    }

    @Override
    public Integer call() throws InterruptedException {
        if (parallel < 1
                || IntStream.of(kills, outages, outageSeconds, flaky, rivals).anyMatch(count -> count < 0)) {
            System.err.println("FAILED: no count can be negative, and --parallel must be at least 1");
            return 2;
        }
        List<Course> chosen = Stream.concat(Stream.of(busyCourses(), idleCourses()), outageBatches().stream())
                .flatMap(List::stream)
                .toList();
        if (list || chosen.isEmpty()) {
            chosen.forEach(course -> System.out.println(course.name()));
            System.err.print(chosen.isEmpty() ? "FAILED: no course matches; see --list\n" : "");
            return chosen.isEmpty() ? 2 : 0;
        }
        try {
            Report report = run();
            System.out.print(report.markdown());
            return report.isClean() ? 0 : 1;
        } catch (SandboxException | IllegalStateException | IOException | ExecutionException e) {
            System.err.println("FAILED: " + e.getMessage());
            return 1;
        }
    }

    Report run() throws IOException, InterruptedException, ExecutionException {
        Instant start = Instant.now();
        try (Stage stage = new Stage(common.launcher());
                ExecutorService aside = Executors.newFixedThreadPool(2)) {
            stage.lading("warm-up");
            List<Reference> references = Reference.record(stage);
            Future<?> outaged = aside.submit(() -> {
                for (List<Course> batch : outageBatches()) {
                    try (Stage own = new Stage(stage.launcher())) {
                        follow(batch, batch.size(), own, references);
                    }
                }
                return references;
            });
            Future<?> waited = aside.submit(() -> {
                follow(idleCourses(), parallel, stage, references);
                return references;
            });
            follow(busyCourses(), parallel, stage, references);
            outaged.get();
            waited.get();
        }
        return new Report(seed, Duration.between(start, Instant.now()), List.copyOf(results));
    }

    /** These mostly wait, so they run beside the others. */
    private List<Course> idleCourses() {
        return chosen(List.of(BadSources.courses(), BadNetwork.singles(), BadNetwork.flaky(flaky)));
    }

    private List<Course> busyCourses() {
        return chosen(List.of(Rivals.courses(rivals), LostState.courses(), Kills.courses(kills)));
    }

    private List<Course> chosen(List<List<Course>> groups) {
        return groups.stream().flatMap(List::stream).filter(this::isChosen).toList();
    }

    /** An outage waits for its whole batch, so naming one course runs all of that. */
    private List<List<Course>> outageBatches() {
        return Outages.batches(outages, Duration.ofSeconds(outageSeconds)).stream()
                .filter(batch -> batch.stream().anyMatch(this::isChosen))
                .toList();
    }

    private boolean isChosen(Course course) {
        return patterns.stream()
                .anyMatch(glob ->
                        FileSystems.getDefault().getPathMatcher("glob:" + glob).matches(Path.of(course.name())));
    }

    private void follow(List<Course> courses, int atOnce, Stage stage, List<Reference> references)
            throws InterruptedException, ExecutionException {
        try (ExecutorService lanes = Executors.newFixedThreadPool(atOnce)) {
            List<Callable<Course>> jobs = courses.stream()
                    .<Callable<Course>>map(course -> () -> {
                        course.follow(stage, references, seed, this::announce);
                        return course;
                    })
                    .toList();
            for (Future<Course> done : lanes.invokeAll(jobs)) {
                done.get();
            }
        }
    }

    private void announce(Course.Result result) {
        results.add(result);
        System.err.print(
                result.violations().isEmpty()
                        ? result.course() + ", " + result.edition().version() + ": sound\n"
                        : Report.violationRows(result));
    }
}
