#!/usr/bin/env bash
# A real Pure Data patch drives the daemon and hears its events.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs pd

events=$(free_port)
echo "<show><zone name='left' points='0,0 300,0 300,1080 0,1080'/><send to='localhost:$events'/><scene/></show>" >show.xml
start_daemon show.xml
sed "s/3333/$osc/; s/9000/$events/" "$source_dir/server/shows/events.pd" >events.pd
pd -nogui -nosound -nomidi -nrt -noprefs -stderr -open events.pd 2>pd.log &

eventually grep -q 'event: visitor move 0 1 0\.[0-9]* 0\.25 0\.' pd.log
eventually grep -q 'event: zone left leave 0 1 ' pd.log
grep -q 'event: count 1' pd.log
stop_daemon
eventually grep -q 'event: visitor leave 0 ' pd.log
