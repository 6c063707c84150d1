#!/bin/sh
# Copied to .tools/bin/NAME, where it runs the program in .tools/NAME.
name=${0##*/}
prefix=${0%/*}/../$name
[ ! -x "$prefix/bin/$name" ] || exec "$prefix/bin/$name" "$@"

# Debian's programs look for their libraries in the system's folders only.
for libraries in "$prefix"/lib/*-linux-* "$prefix"/usr/lib/*-linux-*; do
  export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
exec "$prefix/usr/bin/$name" "$@"
