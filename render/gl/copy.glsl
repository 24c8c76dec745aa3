// A part of a texture, over all of the target.
#ifdef SCOOT_VERTEX
uniform vec4 part;
out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = part.xy + corner * part.zw;
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D source;
uniform float opacity, ceiling;
in vec2 uv;
out vec4 color;

void main() {
    color = vec4(clamp(texture(source, uv).rgb, 0.0, ceiling), opacity);
}
#endif
