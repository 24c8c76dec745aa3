// The last pass: warp, edge blends, the veil of mask and covers, and dither.
#ifdef SCOOT_VERTEX
uniform vec4 part; // of the picture's place, in its pixels from the top left
out vec2 pixel;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    pixel = part.xy + corner * part.zw;
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D picture, veil;
uniform mat3 from_place;
uniform vec2 size;   // of the picture
uniform vec4 blends; // left, top, right and bottom, in its pixels
uniform float gamma;
uniform bool has_veil;
in vec2 pixel;
out vec4 color;

float blend_gain(vec2 at) {
    vec4 x = min(vec4(at, size - at) / max(blends, 1e-6), 1.0);
    vec4 light = mix(1.0 - 2.0 * (1.0 - x) * (1.0 - x), 2.0 * x * x, lessThan(x, vec4(0.5)));
    return pow(light.x * light.y * light.z * light.w, 1.0 / gamma);
}

// Interleaved gradient noise, after Jimenez. The margins keep a whole value whole, as half floats hold it.
float dither() {
    return 0.13 + 0.74 * fract(52.9829189 * fract(dot(floor(pixel), vec2(0.06711056, 0.00583715))));
}

void main() {
    vec3 seen = from_place * vec3(pixel, 1.0);
    vec2 at = seen.xy / max(seen.z, 1e-9);
    vec2 inside = clamp(min(at, size - at) + 0.5, 0.0, 1.0);
    at = clamp(at, vec2(0.5), size - 0.5);
    vec4 light = texture(picture, vec2(at.x / size.x, 1.0 - at.y / size.y));
    float gain = blend_gain(at) * (has_veil ? 1.0 - texture(veil, at / size).a : 1.0);
    // What is drawn after the shading has cleared the alpha, and is spared.
    vec3 shown = clamp(light.rgb, 0.0, 1.0) * mix(1.0, gain, light.a) * inside.x * inside.y;
    color = vec4(floor(255.0 * shown + dither()) / 255.0, 1.0);
}
#endif
