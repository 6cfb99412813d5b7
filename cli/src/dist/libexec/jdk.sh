# shellcheck shell=sh
# Sourced by every launcher. It sets $cache, and find_jdk sets $jdk. Finding a JDK usually starts no process.

cache=${LADING_CACHE_DIR:-${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/lading}

fail() {
  printf 'lading: %s\n' "$*" >&2
  exit 1
}

# Runs a command once no other process holds the lock $1. A holder that died loses it.
with_lock() (
  lock=$1
  shift
  { mkdir -p "${lock%/*}" && [ -w "${lock%/*}" ]; } || fail "cannot write to ${lock%/*}"
  until ln -s "$$" "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || holder=
    # Of all who find the same holder dead, only the one whose mkdir succeeds removes its lock.
    if [ -n "$holder" ] && ! kill -0 "$holder" 2>/dev/null && mkdir "$lock.$holder.dead" 2>/dev/null; then
      rm -f "$lock"
    else
      sleep 1
    fi
  done
  trap 'rm -f "$lock"' EXIT
  trap 'exit 130' HUP INT TERM
  "$@"
)

# Sets $jdk to the folder $1 if that holds Java 25 or later with the program $jdk_program.
accept_jdk() {
  { [ -x "$1/bin/$jdk_program" ] && [ -r "$1/release" ]; } || return 1
  while IFS='=".-' read -r jdk_field _ jdk_major _; do
    if [ "$jdk_field" = JAVA_VERSION ] && [ "$jdk_major" -ge 25 ] 2>/dev/null; then
      jdk=$1
      return 0
    fi
  done <"$1/release"
  return 1
}

search_jdk() {
  [ -n "${JAVA_HOME:-}" ] && accept_jdk "$JAVA_HOME" && return
  jdk_path=$PATH:
  while [ -n "$jdk_path" ]; do
    jdk=${jdk_path%%:*}
    jdk_path=${jdk_path#*:}
    accept_jdk "${jdk%/bin}" && return
  done
  for jdk in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* "${HOME:-}"/.jdks/* \
    "${HOME:-}"/.sdkman/candidates/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    accept_jdk "$jdk" && return
  done
  [ -e "$cache/programs/jdk/.complete" ] && accept_jdk "$cache/programs/jdk/lib/jvm" && return
  # Last, since it is slow: the java on PATH may be a link or a version manager's shim.
  jdk=$(java -XshowSettings:properties -version 2>&1 </dev/null | sed -n 's/^ *java\.home = //p')
  [ -n "$jdk" ] && accept_jdk "$jdk"
}

install_jdk() {
  [ ! -e "$cache/programs/jdk/.complete" ] || return 0
  printf 'Installing JDK 25 into %s (once)\n' "$cache/programs/jdk" >&2
  rm -rf "$cache/programs/jdk"
  micromamba create --yes --quiet --prefix "$cache/programs/jdk" --override-channels --channel conda-forge \
    openjdk=25 >&2 </dev/null && : >"$cache/programs/jdk/.complete"
}

# $1 is the program that is needed: java to run, javac to build.
find_jdk() {
  jdk_program=$1
  search_jdk && return
  command -v micromamba >/dev/null && with_lock "$cache/programs/jdk.installing" install_jdk && search_jdk && return
  fail "found no JDK 25 or later. Install one (apt install openjdk-25-jdk-headless, dnf install java-25-openjdk-devel" \
    "or brew install openjdk@25), or set JAVA_HOME to one."
}

# Makes mvn run on JDK 25, for the scripts in a checkout.
find_maven() {
  command -v mvn >/dev/null || fail "building needs Maven 3.8 or later: apt install maven, or brew install maven."
  find_jdk javac
  export JAVA_HOME="$jdk"
}
