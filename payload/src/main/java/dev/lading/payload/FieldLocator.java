package dev.lading.payload;

import java.util.List;

/** Looks in a payload's text for the fields that findings name. */
@FunctionalInterface
public interface FieldLocator {
    /** The same findings, each at the line of its field. One whose field cannot be found stays at its object's. */
    List<Finding> locate(List<Finding> findings);
}
