# shellcheck shell=sh
# Shared by ./waybill and ./verify. Fetches missing programs into .tools, with no root and no change
# to the system. The caller sets $root.

tools=${root:?}/.tools
PATH=$PATH:$tools/bin

say() { printf '%s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

fail() {
  say "$@"
  exit 2
}

require_maven() {
  have mvn || fail "Maven is not on PATH. Install it and a JDK, 17 or newer ('apt-get install maven default-jdk' or 'brew install maven')."
}

# Runs a command while no other process changes .tools. The lock ends with its holder.
locked() {
  { mkdir -p "$tools" 2>/dev/null && [ -w "$tools" ]; } ||
    fail "Cannot write to $tools. Use a checkout that you own, or the release archive."
  (
    if have flock; then flock 9; else perl -e 'open my $lock, ">&=9"; flock $lock, 2'; fi
    "$@"
  ) 9>"$tools/lock"
}

provide_redis() { have redis-server || have valkey-server || locked fetch redis-server; }

provide_kcat() { have kcat || locked fetch kcat; }

provide_python_redis() {
  have python3 || return 1
  export PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$tools/python3-redis/usr/lib/python3/dist-packages"
  python3 -c 'import redis' 2>/dev/null || locked logged python3-redis from_debian
}

# Leaves .tools/bin/PROGRAM, from the package of that name.
fetch() {
  [ -x "$tools/bin/$1" ] || logged "$1" from_conda expose || logged "$1" from_debian expose
}

# logged PACKAGE SOURCE [NEXT-STEP]
logged() {
  package=$1 log=$tools/$1.log
  "$2" "$package" && "${3:-true}" "$package" && return
  rm -rf "${tools:?}/$package"
  [ ! -s "$log" ] || say "That did not work; $log has the cause."
  return 1
}

from_conda() {
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  say "$1 is not installed. Fetching it from conda-forge into $tools."
  rm -rf "${tools:?}/$1"
  (
    # With a home of its own it records nothing in the user's. Their proxy settings still apply.
    [ ! -f ~/.condarc ] || export CONDARC="${CONDARC:-$HOME/.condarc}"
    [ ! -f ~/.mambarc ] || export MAMBARC="${MAMBARC:-$HOME/.mambarc}"
    export HOME="$tools/conda" MAMBA_ROOT_PREFIX="$tools/conda" CONDA_PKGS_DIRS="$tools/conda/pkgs"
    "$conda" create --yes --prefix "$tools/$1" --override-channels --channel conda-forge "$1"
  ) </dev/null >>"$log" 2>&1
}

# Unpacks a package, and whatever it needs that the system lacks.
from_debian() {
  have apt-get && have dpkg || return 1
  say "$1 is not installed. Fetching it from this system's apt sources into $tools."
  apt=$tools/apt
  rm -rf "$apt/archives"
  mkdir -p "$apt/lists/partial" "$apt/archives/partial"
  cat >"$apt/conf" <<CONF
Dir::State::Lists "$apt/lists";
Dir::Cache "$apt";
Debug::NoLocking "true";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONF
  {
    # One broken source fails the update, though the others may have the package.
    apt-get -c "$apt/conf" update || true
    apt-get -c "$apt/conf" install --yes --download-only --reinstall --no-install-recommends "$1" || return 1
    for deb in "$apt"/archives/*.deb; do dpkg -x "$deb" "$tools/$1" || return 1; done
  } </dev/null >>"$log" 2>&1
}

# Puts a fetched program on PATH together with its libraries, if it runs.
expose() {
  mkdir -p "$tools/bin"
  cp "$root/scripts/fetched-program.sh" "$tools/bin/$1"
  case $1 in kcat) version=-V ;; *) version=--version ;; esac
  "$tools/bin/$1" "$version" >>"$log" 2>&1 || ! rm "$tools/bin/$1"
}
