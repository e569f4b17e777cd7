#!/bin/sh
# On Linux, run this as a program from the file manager. It opens the desk in the browser.
cd "$(dirname "$0")/.." || exit
if [ ! -t 1 ]; then
  # The first run installs the libraries, and with no terminal its failure would be silent.
  mkdir -p .tools
  python3 run.py --version >.tools/first-run.txt 2>&1 || exec xdg-open .tools/first-run.txt
fi
exec python3 run.py start "$@"
