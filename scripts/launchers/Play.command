#!/bin/sh
# Starts fivefold, and opens its page in the browser. Closing this window stops it.
exec "$(dirname "$0")/fivefold" serve --open
