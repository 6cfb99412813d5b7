package dev.lading.payload;

/** Where something stands in a payload: a path relative to its root, and a line from 1 (0 for the whole file). */
public record Place(String file, int line) {
    public Place down(int lines) {
        return new Place(file, line + lines);
    }

    @Override
    public String toString() {
        return line > 0 ? file + ":" + line : file;
    }
}
