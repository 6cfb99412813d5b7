# shellcheck shell=sh disable=SC2154
# Sourced by bin/lading. Sets $aot to the JVM's start-up cache for these jars, this JDK and these flags.

# Lading's own jars count by content: every build gives them the same date, which is all that the JVM would check.
aot_key=$({
  printf '%s\n' "$flags"
  LC_ALL=C TZ=UTC ls -lnLi "$home"/lib/*.jar "$jdk/lib/modules"
  cksum "$home"/lib/lading*.jar "$jdk/release"
} 2>/dev/null | cksum)
aot=$cache/aot/${aot_key%%[!0-9]*}.aot

# Records a run of `lading warm-up`, and makes the cache from that. The cache appears whole or not at all.
build_aot() {
  [ ! -r "$aot" ] || return 0
  printf '%s\n' "$home" >"$aot.home"
  (become_lading -XX:AOTMode=record "-XX:AOTConfiguration=$aot.recording" warm-up) >"$aot.log" 2>&1 </dev/null &&
    (
      flags="$flags -XX:AOTMode=create"
      become_lading "-XX:AOTConfiguration=$aot.recording" "-XX:AOTCache=$aot.partial"
    ) >>"$aot.log" 2>&1 </dev/null &&
    mv "$aot.partial" "$aot"
  rm -f "$aot.recording" "$aot.partial"
  [ -r "$aot" ] || return 1
  rm -f "$aot.log"
  remove_old_aot
}

# A cache is tens of megabytes, so those of earlier builds in this place and of removed installations go.
remove_old_aot() {
  for note in "$cache"/aot/*.aot.home; do
    read -r owner <"$note" || continue
    if [ "$note" != "$aot.home" ] && { [ "$owner" = "$home" ] || [ ! -d "$owner" ]; }; then
      rm -rf "${note%.home}" "${note%.home}".*
    fi
  done
}

build_aot_now() {
  with_lock "$aot.lock" build_aot || fail "could not build the start-up cache; see $aot.log"
}

# At the lowest priority, and holding none of the caller's streams. A build that failed is tried again after an hour.
build_aot_in_background() {
  { mkdir -p "$cache/aot" && [ -w "$cache/aot" ]; } 2>/dev/null || return 0
  [ -z "$(find "$aot.home" -mmin -60 2>/dev/null)" ] || return 0
  printf '%s\n' "$home" >"$aot.home"
  (nohup nice -n 19 "$home/bin/lading" warm-up &) >/dev/null 2>&1 </dev/null
}
