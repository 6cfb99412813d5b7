package dev.lading.payload.read;

import dev.lading.payload.FieldLocator;
import dev.lading.payload.FieldPath;
import dev.lading.payload.Finding;
import dev.lading.payload.Limits;
import dev.lading.payload.PayloadException;
import dev.lading.payload.decode.Document;
import dev.lading.payload.decode.Section;
import dev.lading.payload.decode.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOFunction;
import tools.jackson.databind.JsonNode;

/** Finds the lines of fields by parsing again, once each, the sections that have findings. */
final class FieldLines implements FieldLocator {
    /** The payload is still in memory, so a second reading gets only a little room. */
    private static final int MAX_SECTION_BYTES = 4 << 20;

    private static final int MAX_VALUES = Limits.VALUES / 8;

    /** A large document is nearly always a CRD, and most of what is found in one stands above its schemas. */
    private static final int HEAD_BYTES = 8 << 10;

    private final IOFunction<String, List<Section>> sectionsOfFile;

    FieldLines(IOFunction<String, List<Section>> sectionsOfFile) {
        this.sectionsOfFile = sectionsOfFile;
    }

    @Override
    public List<Finding> locate(List<Finding> findings) {
        IdentityHashMap<Finding, Finding> located = new IdentityHashMap<>();
        Set<String> repeatingKeys = findings.stream()
                .filter(finding -> finding.rule().equals("duplicate-key"))
                .map(finding -> finding.place().file())
                .collect(Collectors.toSet());
        findings.stream()
                .filter(finding -> !finding.field().isEmpty() && finding.objectLine() > 0)
                .collect(Collectors.groupingBy(finding -> finding.place().file()))
                .forEach((file, inFile) -> bySection(file, inFile).forEach((section, inSection) -> {
                    // Where a key is repeated, the one that counts may stand below the head.
                    if (section.size() > HEAD_BYTES && !repeatingKeys.contains(file)) {
                        locate(section.head(HEAD_BYTES), inSection, located);
                    }
                    if (!inSection.stream().allMatch(located::containsKey)) {
                        locate(section, inSection, located);
                    }
                }));
        return findings.stream()
                .map(finding -> located.getOrDefault(finding, finding))
                .toList();
    }

    private Map<Section, List<Finding>> bySection(String file, List<Finding> findings) {
        NavigableMap<Integer, Section> byFirstLine = new TreeMap<>();
        try {
            sectionsOfFile
                    .apply(file)
                    .forEach(section -> byFirstLine.put(section.place().line(), section));
        } catch (IOException | PayloadException _) {
            return Map.of(); // The file has changed since it was read.
        }
        Map<Section, List<Finding>> groups = new HashMap<>();
        for (Finding finding : findings) {
            Map.Entry<Integer, Section> above = byFirstLine.floorEntry(finding.objectLine());
            if (above != null && above.getValue().size() <= MAX_SECTION_BYTES) {
                groups.computeIfAbsent(above.getValue(), _ -> new ArrayList<>()).add(finding);
            }
        }
        return groups;
    }

    private static void locate(Section section, List<Finding> findings, IdentityHashMap<Finding, Finding> located) {
        Written written = new Written();
        try {
            section.decode(written);
        } catch (PayloadException _) {
            return; // It has changed too, or needs more room.
        }
        for (Finding finding : findings) {
            written.lineOf(finding).ifPresent(line -> located.put(finding, finding.atLine(line)));
        }
    }

    /** A section's objects by the line where they start. */
    private static final class Written implements Sink {
        private record Item(JsonNode object, Document document) {}

        private final Map<Integer, List<Item>> objects = new HashMap<>();
        private int values = Limits.VALUES - MAX_VALUES;

        @Override
        public void accept(Document document) {
            values += document.lines().size() + 1;
            Lists.forEachItem(
                    document.root(),
                    object -> objects.computeIfAbsent(document.placeOf(object).line(), _ -> new ArrayList<>())
                            .add(new Item(object, document)));
        }

        @Override
        public int valuesHeld() {
            return values;
        }

        @Override
        public boolean wantsEveryLine() {
            return true;
        }

        /** Empty too when several objects start on the finding's line, since it does not say which is meant. */
        Optional<Integer> lineOf(Finding finding) {
            List<Item> candidates = objects.getOrDefault(finding.objectLine(), List.of());
            if (candidates.size() != 1) {
                return Optional.empty();
            }
            Item item = candidates.getFirst();
            try {
                return FieldPath.parse(finding.field()).find(item.object).stream()
                        .findFirst()
                        .map(item.document.lines()::get);
            } catch (IllegalArgumentException _) {
                return Optional.empty(); // A key with a double quote in it has no path.
            }
        }
    }
}
