#!/usr/bin/env bash
# Setting up a room from the console, in real Chromium.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs node chromium
[[ -d $source_dir/tests/console/node_modules ]] || skip "tests/console has no node_modules; tools/test installs them"

TMPDIR=$scratch no_proxy=127.0.0.1 node --test --test-reporter spec "$source_dir/tests/console/setup.test.js"
