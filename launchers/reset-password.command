#!/bin/sh
# On macOS, double-click this to give the desk's owner a new password.
exec sh "$(dirname "$0")/start.sh" --reset-password "$@"
