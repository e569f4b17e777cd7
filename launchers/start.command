#!/bin/sh
# On macOS, double-click this. It opens the desk in the browser.
exec sh "$(dirname "$0")/start.sh" "$@"
