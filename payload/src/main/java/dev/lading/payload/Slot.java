package dev.lading.payload;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A manifest's run level and component. Annotations win over the file name.
 *
 * @param levelled whether the file name carries a level, so that its author meant file order to count
 */
public record Slot(int level, String component, boolean levelled) {
    public static final int DEFAULT_LEVEL = 50;

    private static final Pattern FILE_NAME = Pattern.compile("0000_(\\d{1,9})_(?:([a-zA-Z0-9-]+)_)?");
    private static final Pattern LEVEL = Pattern.compile("\\d{1,9}");

    /** Never throws: {@link Directives#of} reports a run level that is not a number. */
    public static Slot of(Manifest manifest) {
        Slot named = ofFile(manifest.place().file());
        String level = manifest.annotation(Annotations.RUN_LEVEL).strip();
        String component = manifest.annotation(Annotations.COMPONENT).strip();
        return new Slot(
                isLevel(level) ? Integer.parseInt(level) : named.level,
                component.isEmpty() ? named.component : component,
                named.levelled);
    }

    private static Slot ofFile(String path) {
        Matcher name = FILE_NAME.matcher(path.substring(path.lastIndexOf('/') + 1));
        return name.lookingAt()
                ? new Slot(Integer.parseInt(name.group(1)), Objects.requireNonNullElse(name.group(2), ""), true)
                : new Slot(DEFAULT_LEVEL, "", false);
    }

    static boolean isLevel(String text) {
        return LEVEL.matcher(text).matches();
    }
}
