// A field, from its terrain: the place on the ramp, the shade, and how far it bends what lies behind.
uniform vec4 place; // in shares of the target, from the bottom left

#ifdef SCOOT_VERTEX
out vec2 share;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    share = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(2.0 * (place.xy + corner * place.zw) - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D terrain, behind;
uniform vec4 ramp[8];
uniform int stops;
uniform bool bends, is_added;
uniform vec2 per_px; // of the stage, in shares of the target
in vec2 share;
out vec4 color;

void main() {
    vec2 size = vec2(textureSize(terrain, 0));
    vec4 ground = texture(terrain, (0.5 + share * (size - 1.0)) / size);
    float position = ground.x * float(stops - 1);
    int stop = int(position);
    color = mix(ramp[stop], ramp[min(stop + 1, stops - 1)], position - float(stop));
    color.rgb *= ground.y;
    if (!bends) return;
    vec3 under = texture(behind, gl_FragCoord.xy / vec2(textureSize(behind, 0)) + ground.zw * per_px).rgb;
    color = vec4(under * (is_added ? 1.0 : 1.0 - color.a) + color.rgb * color.a, 1.0);
}
#endif
