#!/bin/sh
# On Linux, run this as a program to give the desk's owner a new password.
exec sh "$(dirname "$0")/start.sh" --reset-password "$@"
