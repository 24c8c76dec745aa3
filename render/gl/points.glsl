// What a style makes of one point, as docs/stream.md defines it, and the quads that shapes are made of.
#ifdef SCOOT_VERTEX
const float TAU = 6.28318531;
const int X = 0, Y = 1, LEVEL = 2, ANGLE = 3, SIZE = 4, RED = 5, GREEN = 6, BLUE = 7, FRAME = 8;
const int HOME = 10, SCALE = 11, COLOR = 12, CHANCE = 13;

uniform isampler2DArray columns;
uniform int layers[14];
uniform int first_quad, brush, run, stops;
uniform bool has_image, is_added;
uniform float lag, zoom, jump, stir_speed, stir_distance, swell, turn, glint, streak;
uniform vec2 origin, canvas, size;
uniform ivec2 frames;
uniform vec4 picture, piece_area, ramp[8];

int quad_number() {
    return first_quad + (gl_VertexID >> 2);
}

// 0 or 1 each way.
ivec2 corner() {
    return ivec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
}

int fetch(int layer, int i) {
    return texelFetch(columns, ivec3(i & 2047, i >> 11, layer), 0).r;
}

// Its value and its step.
vec2 column(int kind, int i) {
    return vec2(fetch(layers[kind], i), fetch(layers[kind] + 1, i));
}

float column_or_one(int kind, int i, float units) {
    return layers[kind] < 0 ? 1.0 : dot(column(kind, i), vec2(1.0, -lag)) / units;
}

vec2 home_of(int i) {
    return intBitsToFloat(ivec2(fetch(layers[HOME], i), fetch(layers[HOME] + 1, i)));
}

vec2 place(vec2 on_stage) {
    return (on_stage - origin) * zoom;
}

vec2 perpendicular(vec2 v) {
    return vec2(-v.y, v.x);
}

vec2 unit(vec2 v) {
    return dot(v, v) > 0.0 ? normalize(v) : v;
}

vec2 normal_between(vec2 before, vec2 at, vec2 after) {
    return perpendicular(unit(unit(at - before) + unit(after - at)));
}

vec4 ramp_at(float share) {
    if (stops < 2) return ramp[0];
    float position = clamp(share, 0.0, 1.0) * float(stops - 1);
    int stop = min(int(position), stops - 2);
    return mix(ramp[stop], ramp[stop + 1], position - float(stop));
}

struct Spot {
    vec2 at; // on the canvas
    vec2 velocity, offset;
    float stir;
};

Spot spot_of(int i) {
    vec2 x = column(X, i) / 8.0, y = column(Y, i) / 8.0;
    vec2 move = vec2(x.y, y.y);
    if (jump > 0.0 && dot(move, move) > jump * jump) move = vec2(0.0);
    vec2 at = vec2(x.x, y.x) - lag * move;
    vec2 offset = layers[HOME] < 0 ? vec2(0.0) : at - home_of(i);
    float stir = stir_speed > 0.0 ? 60.0 * length(move) / stir_speed : 0.0;
    if (stir_distance > 0.0) stir += length(offset) / stir_distance;
    return Spot(place(at), 60.0 * move, offset, min(stir, 1.0));
}

vec4 tint_of(int i, Spot spot) {
    vec4 color = ramp_at(spot.stir);
    if (layers[COLOR] >= 0) color *= vec4((ivec4(fetch(layers[COLOR], i)) >> ivec4(24, 16, 8, 0)) & 255) / 255.0;
    vec4 columns = vec4(column_or_one(RED, i, 255.0), column_or_one(GREEN, i, 255.0),
                        column_or_one(BLUE, i, 255.0), column_or_one(LEVEL, i, 255.0));
    return color * clamp(columns, 0.0, 1.0);
}

float scale_of(int i) {
    float scale = layers[SCALE] < 0 ? 1.0 : intBitsToFloat(fetch(layers[SCALE], i));
    return scale * max(column_or_one(SIZE, i, 256.0), 0.0);
}

// The part of the image that a point shows: x, y, width and height.
vec4 frame_of(int i) {
    int frame = layers[FRAME] < 0 ? 0 : max(fetch(layers[FRAME], i), 0);
    return vec4(frame % frames.x, frame / frames.x % frames.y, 1.0, 1.0) / vec4(frames, frames);
}

int mask_of_brush() {
    return brush > SQUARE && !has_image ? SQUARE : brush;
}

void emit(vec2 at, vec4 color) {
    gl_Position = vec4(at / canvas * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    tint = color;
}

void emit_nothing() {
    gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}

// A parallelogram: its centre, and the way from there to the middles of two edges.
struct Quad {
    vec2 centre, right, down;
    vec4 part, color;
};

Quad upright(vec2 centre, vec2 half_size, vec4 color) {
    return Quad(centre, vec2(half_size.x, 0.0), vec2(0.0, half_size.y), vec4(0.0, 0.0, 1.0, 1.0), color);
}

// All but a glow reach half a pixel farther, for their soft edge.
void emit_quad(Quad quad, int quad_mask) {
    float area = abs(dot(perpendicular(quad.right), quad.down));
    if (area < 1e-4 || quad.color.a <= 0.0) {
        emit_nothing();
        return;
    }
    mask = quad_mask;
    reach = area / vec2(length(quad.down), length(quad.right));
    across = vec2(2 * corner() - 1) * (mask == GLOW ? vec2(1.0) : 1.0 + 0.5 / reach);
    uv = quad.part.xy + quad.part.zw * (0.5 + 0.5 * across);
    emit(quad.centre + across.x * quad.right + across.y * quad.down, quad.color);
}
#endif
