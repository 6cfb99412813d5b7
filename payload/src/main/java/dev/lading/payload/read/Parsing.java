package dev.lading.payload.read;

import dev.lading.payload.FieldLocator;
import dev.lading.payload.Finding;
import dev.lading.payload.Layout;
import dev.lading.payload.Limits;
import dev.lading.payload.Manifest;
import dev.lading.payload.Payload;
import dev.lading.payload.PayloadException;
import dev.lading.payload.Place;
import dev.lading.payload.ReleaseMetadata;
import dev.lading.payload.decode.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Parses the sections of one payload's files on every core, and gathers the results in file order. */
final class Parsing implements AutoCloseable {
    /** Bounds the bytes that wait in memory. When the queue is full, the caller parses too. */
    private static final int QUEUED_PER_THREAD = 16;

    /** Larger ones are parsed one at a time, since two could fill the heap before either met a limit. */
    private static final int LARGE_SECTION_BYTES = 1 << 20;

    private final Source source;
    private final KeptSections kept = new KeptSections();
    private final ThreadPoolExecutor workers;
    private final Optional<ParseCache> cache;
    private final Budget budget = new Budget();
    private final List<CompletableFuture<Parsed>> results = new ArrayList<>();

    Parsing(Source source, @Nullable Path cacheFolder) {
        this.source = source;
        int threads = Math.clamp(Runtime.getRuntime().availableProcessors() - 1L, 1, 7);
        workers = new ThreadPoolExecutor(
                threads,
                threads,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(threads * QUEUED_PER_THREAD),
                Thread.ofPlatform().daemon().name("parse-", 0).factory(),
                new ThreadPoolExecutor.CallerRunsPolicy());
        cache = Optional.ofNullable(cacheFolder).flatMap(ParseCache::open);
    }

    void add(String name) {
        try {
            if (!budget.spent()) {
                source.sections(name).forEach(this::add);
            }
        } catch (IOException e) {
            report(ReadErrors.of(name, e).findings());
        } catch (PayloadException e) {
            report(failed(e).findings());
        }
    }

    private void add(Section section) {
        if (results.size() > Limits.FILES) {
            throw Limits.exceeded(section.place(), "the payload", Limits.FILES, "documents");
        }
        if (section.size() == 0 || budget.spent()) {
            return;
        }
        results.add(
                section.size() > LARGE_SECTION_BYTES
                        ? CompletableFuture.completedFuture(parse(section))
                        : CompletableFuture.supplyAsync(() -> parse(section), workers));
        if (!source.onDisk()) {
            kept.offer(section);
        }
    }

    void report(List<Finding> findings) {
        results.add(CompletableFuture.completedFuture(Parsed.failed(findings)));
    }

    Payload payload(String origin, Layout layout, @Nullable ReleaseMetadata metadata) {
        List<Manifest> manifests = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        for (CompletableFuture<Parsed> result : results) {
            manifests.addAll(result.join().manifests());
            findings.addAll(result.join().findings());
        }
        for (Finding finding : findings) {
            if (finding.rule().equals(Renderers.RULE)) {
                // Its patches would each give an error of their own, and none of those would help.
                throw new PayloadException(
                        Renderers.kustomization(origin, finding.place().file()));
            }
        }
        Optional<Finding> limit = findings.stream()
                .filter(finding -> finding.rule().equals(Limits.RULE))
                .findFirst();
        if (limit.isPresent()) {
            // Each thread reports it, and which other files were parsed is chance.
            throw new PayloadException(limit.get());
        }
        if (findings.stream().anyMatch(Finding::blocks)) {
            throw new PayloadException(new FieldLines(source::sections).locate(findings));
        }
        if (manifests.isEmpty()) {
            throw new PayloadException(Finding.error(
                    "empty-payload",
                    new Place(origin, 0),
                    "",
                    "holds no manifests",
                    "Lading reads .yaml, .yml and .json files"));
        }
        return new Payload(layout, metadata, manifests, findings, lastingLocator());
    }

    /** Outlives the reading, so it must not hold on to files that are in memory. */
    private FieldLocator lastingLocator() {
        if (source.onDisk()) {
            return new FieldLines(source::sections);
        }
        Map<String, List<Section>> sections = kept.byFile();
        return new FieldLines(file -> sections.getOrDefault(file, List.of()));
    }

    @Override
    public void close() {
        workers.close();
        cache.ifPresent(ParseCache::trim);
    }

    private Parsed parse(Section section) {
        if (budget.spent()) {
            return Parsed.failed(List.of());
        }
        try {
            Optional<CacheEntry> entry = cache.flatMap(folder -> folder.entry(section));
            Optional<List<Manifest>> cached = entry.flatMap(CacheEntry::load);
            if (cached.isPresent()) {
                cached.get().forEach(budget::charge);
                return new Parsed(cached.get(), List.of());
            }
            Parsed parsed = Manifests.in(section, budget);
            if (parsed.findings().isEmpty()) {
                entry.ifPresent(missing -> missing.store(parsed.manifests()));
            }
            return parsed;
        } catch (PayloadException e) {
            return failed(e);
        }
    }

    /** Past a limit nothing more is parsed. */
    private Parsed failed(PayloadException e) {
        if (e.findings().getFirst().rule().equals(Limits.RULE)) {
            budget.stop();
        }
        return Parsed.failed(e.findings());
    }
}
