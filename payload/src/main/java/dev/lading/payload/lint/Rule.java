package dev.lading.payload.lint;

import dev.lading.payload.Manifest;

/** Looks at one manifest, and at the others only through the catalog's indexes. */
interface Rule {
    void check(Manifest manifest, Catalog catalog, Report report);
}
