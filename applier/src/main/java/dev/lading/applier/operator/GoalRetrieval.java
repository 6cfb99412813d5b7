package dev.lading.applier.operator;

import dev.lading.applier.operator.runtime.Settings;
import dev.lading.applier.options.Check;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.applier.updates.Goal;
import dev.lading.registry.Loaded;
import dev.lading.registry.Releases;
import dev.lading.registry.SourceOptions;
import dev.lading.registry.Sources;
import dev.lading.registry.VerificationException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Fetches a goal's payload, and judges its signature.
 *
 * @param acceptance present when this digest was judged before, and is not judged again
 */
record GoalRetrieval(Settings settings, Goal goal, Optional<HistoryEntry> acceptance) {
    /** The payload, and the line for the history if its signature had to be waived. */
    record Opened(Loaded loaded, List<String> risks) {}

    /** The digest that the goal's tag stands for now. */
    String resolve() {
        return Releases.resolve(goal.image(), sources(List.of()));
    }

    /** Empty when it needs a signature, and there is no key to check one with. */
    Optional<Opened> open() {
        if (goal.image().isEmpty()) {
            return Optional.of(new Opened(Sources.open(settings.payload(), sources(List.of())), List.of()));
        }
        if (acceptance.isPresent()) {
            Loaded loaded = Releases.pull(goal.image(), sources(List.of()));
            return Optional.of(new Opened(
                    new Loaded(
                            loaded.payload(), loaded.image(), acceptance.get().verified()),
                    List.of()));
        }
        // Read once, so that a folder which empties meanwhile cannot pass for a waiver.
        List<Path> keys = keys();
        return keys.isEmpty() && !waivesSignature() ? Optional.empty() : Optional.of(pull(keys));
    }

    private Opened pull(List<Path> keys) {
        try {
            Loaded loaded = Releases.pull(goal.image(), sources(keys));
            return new Opened(loaded, keys.isEmpty() ? waived("no key is configured") : List.of());
        } catch (VerificationException e) {
            if (!waivesSignature()) {
                throw e;
            }
            return new Opened(Releases.pull(e.image(), sources(List.of())), waived(String.valueOf(e.getMessage())));
        }
    }

    /** A folder gives the files in it, less the hidden ones by which a mounted Secret is kept up to date. */
    private List<Path> keys() {
        List<Path> keys = new ArrayList<>();
        for (Path given : settings.sources().keys()) {
            if (!Files.isDirectory(given)) {
                keys.add(given);
                continue;
            }
            try (Stream<Path> files = Files.list(given)) {
                files.filter(file -> Files.isRegularFile(file)
                                && !file.getFileName().toString().startsWith("."))
                        .sorted()
                        .forEach(keys::add);
            } catch (IOException e) {
                throw new UncheckedIOException(given.toString(), e);
            }
        }
        return keys;
    }

    private SourceOptions sources(List<Path> keys) {
        return settings.sources().withKeys(keys);
    }

    private boolean waivesSignature() {
        return goal.waivers().contains(Check.SIGNATURE)
                || settings.options().waivers().contains(Check.SIGNATURE);
    }

    private static List<String> waived(String why) {
        return List.of("Waived " + Check.SIGNATURE + ": " + why);
    }
}
