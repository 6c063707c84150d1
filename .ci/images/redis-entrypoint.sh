#!/bin/sh
# The official image's rule: options or a .conf file are arguments for the server.
case $1 in -* | *.conf) exec redis-server "$@" ;; esac
exec "$@"
