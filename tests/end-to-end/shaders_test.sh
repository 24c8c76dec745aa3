#!/usr/bin/env bash
# An artist's shader through the programs: checking, editing, mistakes, a hang, recording, and the choice of back end.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq convert curl
# Mesa keeps memory until the process ends.
export ASAN_OPTIONS=detect_leaks=0

write_shader() {
    cat >next.fs <<END
/*{"INPUTS": [{"NAME": "level", "LABEL": "How red", "TYPE": "float", "MIN": 0, "MAX": 2, "DEFAULT": 1}]}*/
void main() {
    $1
}
END
    mv next.fs glow.fs
}
write_shader 'gl_FragColor = vec4(level, 0.0, 0.0, 1.0);'
echo '<show><stage width="64" height="64"/><scene name="s"><shader name="glow" file="glow.fs"/></scene></show>' >show.xml
scoot sim show.xml --ticks 2 --stream glow.bin
scoot-render --from glow.bin --headless --backend gpu 2>said || skip "$(<said)"

# Only a show's own shaders are worth an emulator.
backend_for() { scoot sim "$1" --ticks 2 --stream - | scoot-render --from - --headless --timing "${@:2}"; }
sed 's|<shader [^>]*>|<bloom/>|' show.xml >bloom.xml
[[ $(backend_for show.xml) == *backend=gpu ]]
[[ -e /dev/dri || -e /dev/nvidia0 || -e /dev/dxg || $(backend_for bloom.xml) == *backend=cpu ]]
exits 0 'passes over <bloom> and <trails>' backend_for bloom.xml --backend cpu
exits 0 'leaves out the shader glow.fs' backend_for show.xml --backend cpu

# With no OpenGL 3.3, there is ES 3.0.
MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 scoot-render --from glow.bin --headless --backend gpu --png es.png
pixel_is es.png 9 9 255 0 0
scoot sim --scene tiles --fake crowd --ticks 60 --stream tiles.bin
MESA_GL_VERSION_OVERRIDE=2.1 scoot-render --from tiles.bin --headless --backend gpu --size 320x180 --png es.png
scoot-render --from tiles.bin --headless --backend gpu --size 320x180 --png core.png
[[ $(convert es.png core.png -compose difference -composite -format '%[fx:mean < 1 / 255]' info:) == 1 ]]

start_daemon show.xml --record tape
scoot-render "$stream" --headless 2>>renderer.log &
renderer=$!
eventually status_is '.renderers[0].backend == "gpu"'
eventually wall_is 255 0 0
lacks_reason refused
if grep refused daemon.log; then fail 'a good show was called refused'; fi
curl -s "127.0.0.1:$http/scoot/scenes/s/glow/level" | jq -e '.RANGE == [{MIN: 0, MAX: 2}] and .DESCRIPTION == "How red"'
scoot set scenes/s/glow/level 0.4 --to "$http"
eventually wall_is 102 0 0
curl -s "127.0.0.1:$http/api/save" -d ''
eventually grep -q '<input name="level" value="0.4"/>' show.xml

write_shader 'gl_FragColor = vec4(0.0, level, 0.0, 1.0);'
eventually wall_is 0 102 0

write_shader 'gl_FragColor = nonsense;'
eventually has_reason 'the last good one goes on: glow.fs:3: .*nonsense'
wall_is 0 102 0
exits 1 'glow.fs:3: ' scoot check show.xml
mkdir alone
cp "$(command -v scoot)" alone
exits 0 'the shaders were not compiled' alone/scoot check show.xml

# llvmpipe ends a shader after 65,535 rounds of its loops, so each round must be slow.
sed -i 's/"64"/"1024"/g' show.xml
write_shader "float x = level; for (int i = 0; i >= 0; i++) { $(printf 'x = sin(x + gl_FragCoord.x);%.0s' {1..40}) } gl_FragColor = vec4(x);"
eventually has_reason 'glow.fs hung the GPU'
kill -0 "$renderer"
write_shader 'gl_FragColor = vec4(0.0, 0.0, level, 1.0);'
eventually wall_is 0 0 102
eventually lacks_reason shader
stop "$renderer"
stop_daemon

# The recording has the shaders.
rm glow.fs
scoot verify tape
scoot sim --log tape --stream - | scoot-render --from - --headless --png replayed.png
pixel_is replayed.png 9 9 0 0 102

# The manual's first shader lights up a visitor, and leaves the far corner dark.
listing() { awk -v fence="\`\`\`$1" '$0 == fence { on = 1; next } on && /^```/ { exit } on' "$source_dir/docs/shaders.md"; }
listing glsl >lamps.fs
listing xml >lamps.xml
printf 'time,id,x,y\n0,1,0.25,0.25\n9,1,0.25,0.25\n' >stand.csv
scoot sim lamps.xml --log stand.csv --range 0,0,1,1 --ticks 60 --stream - |
    scoot-render --from - --headless --size 320x180 --png lamps.png
[[ $(convert lamps.png -format '%[fx:p{80,45}.r + p{80,45}.g + p{80,45}.b > 1.2 && p{319,179}.intensity < 0.02]' info:) == 1 ]]
