/** Installs programs into a cache folder, from conda-forge or from their makers' releases. */
@NullMarked
package dev.lading.sandbox.install;

import org.jspecify.annotations.NullMarked;
