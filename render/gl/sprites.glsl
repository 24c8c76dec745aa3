// Sprites, with the looks that follow from motion: swell, turn, glint and streak.
#ifdef SCOOT_VERTEX
const int ALL = 0, CALM = 1, STIRRED = 2, GLINTS = 3, FLARES = 4;
const vec3 LIGHT = vec3(1.0, 0.95, 0.84);
const float MIN_GLOW_RADIUS = 1.5;

uniform int pass;

float opacity_at(vec2 share) {
    return has_image && brush == PIECE ? textureLod(image, share, 0.0).a : 1.0;
}

vec2 share_of_picture(vec2 at) {
    return (at - piece_area.xy) / piece_area.zw;
}

// The whole pixels nearest to a piece's edges, by way of the lattice so that neighbours agree.
vec2 seam_at(vec2 edge, vec2 cell) {
    vec2 centre = place(picture.xy + picture.zw / 2.0);
    vec2 on_lattice = centre + floor(2.0 * (edge - centre) / cell + 0.5) * cell / 2.0;
    return floor(mix(edge, on_lattice, lessThan(abs(on_lattice - edge), vec2(zoom / 8.0))) + 0.5);
}

void cut_piece(int i, inout Quad quad) {
    vec2 home = place(home_of(i)), cell = size * zoom;
    vec2 least = home - (cell + 1.0) / 2.0, most = home + (cell + 1.0) / 2.0;
    if (is_added || quad.color.a * opacity_at(share_of_picture(home)) <= 0.98) {
        least = seam_at(home - cell / 2.0, cell);
        most = seam_at(home + cell / 2.0, cell);
    }
    vec2 half_size = max(vec2(quad.right.x, quad.down.y) + (most - least - cell) / 2.0, 0.0);
    quad = upright(quad.centre + (least + most) / 2.0 - home, half_size, quad.color);
    quad.part = vec4(share_of_picture(least), (most - least) / piece_area.zw);
}

void rotate(inout Quad quad, float angle) {
    mat2 by = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    quad.right = by * quad.right;
    quad.down = by * quad.down;
}

// Spins the sprite and tips it out of the plane. Returns how nearly it then faces the light.
float tumble(int i, Spot spot, inout Quad quad) {
    int chance = fetch(layers[CHANCE], i);
    vec3 own = (vec3((ivec3(chance) >> ivec3(0, 10, 20)) & 1023) + 0.5) / 1024.0;
    float angle = TAU * turn * spot.stir * (0.35 + 0.65 * spot.stir);
    float tip = angle * (0.15 + 0.55 * own.y);
    float face = 0.3 + 0.7 * abs(cos(tip));
    if (chance >> 30 == 1) quad.right *= face;
    else quad.down *= face;
    rotate(quad, angle * (2.0 * own.x - 1.0));

    float bearing = (spot.offset.x - 0.6 * spot.offset.y) / max(stir_distance, 1.0);
    float facing = cos(2.0 * tip + 2.5 * bearing + TAU * own.z);
    quad.color.rgb *= 1.0 - 0.2 * glint * min(2.0 * spot.stir, 1.0) * (1.0 - facing);
    return facing;
}

// Returns how brightly it glints.
float shape_sprite(int i, Spot spot, out Quad quad) {
    vec2 half_size = size * zoom * scale_of(i) * max(1.0 + swell * sqrt(spot.stir), 0.0) / 2.0;
    vec2 path = spot.velocity * streak * zoom / 2.0;
    vec4 color = tint_of(i, spot);
    float opacity = color.a, drawn_out = length(path);
    if (brush == GLOW && min(half_size.x, half_size.y) < MIN_GLOW_RADIUS) {
        vec2 widened = max(half_size, MIN_GLOW_RADIUS);
        color.a *= (half_size.x + drawn_out) * half_size.y / ((widened.x + drawn_out) * widened.y);
        half_size = widened;
    }
    quad = upright(spot.at, half_size, color);
    if (brush == PIECE) cut_piece(i, quad);
    else if (brush == IMAGE) quad.part = frame_of(i);

    if (streak > 0.0 && drawn_out >= 0.01) {
        quad.centre -= path;
        quad.right = path / drawn_out * (half_size.x + drawn_out);
        quad.down = perpendicular(path) / drawn_out * half_size.y;
    }
    if (streak > 0.0 || turn <= 0.0 || spot.stir <= 0.0) return 0.0;
    return glint * pow(max(tumble(i, spot, quad), 1e-3), 16.0) * smoothstep(0.08, 0.5, spot.stir) * opacity;
}

void main() {
    int i = quad_number();
    Spot spot = spot_of(i);
    if (pass != ALL && (pass == CALM) != (spot.stir < 0.08)) {
        emit_nothing();
        return;
    }
    Quad quad;
    float shine = shape_sprite(i, spot, quad);
    if (layers[ANGLE] >= 0) {
        // By the shorter way round, so that an angle may wrap.
        vec2 turns = column(ANGLE, i) / 4096.0;
        rotate(quad, TAU * (fract(turns.x) - lag * (turns.y - round(turns.y))));
    }
    if (pass == GLINTS) quad.color = vec4(LIGHT, shine > 0.002 ? 0.75 * shine : 0.0);
    if (pass == FLARES) {
        float flare = 0.5 * (shine - 0.1) * opacity_at(quad.part.xy + quad.part.zw / 2.0);
        quad = upright(quad.centre, vec2(1.6 * (length(quad.right) + length(quad.down))), vec4(LIGHT, flare));
    }
    emit_quad(quad, pass == FLARES ? GLOW : mask_of_brush());
}
#endif
