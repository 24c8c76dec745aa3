// Fills: the patches between an outline's two sides, and then a fringe that fades out over one pixel.
#ifdef SCOOT_VERTEX
// Goes round the outline: out along its first side, and back along its second.
int round_the_outline(int first, int steps) {
    int side = run / 2, taken = steps % (2 * side);
    return first + (taken < side ? taken : 3 * side - 1 - taken);
}

// A few of its patches tell which way round it runs.
float outwards(int first) {
    int side = run / 2, stride = side / 8 + 1;
    float area = 0.0;
    for (int i = first; i < first + side - 1; i += stride) {
        int next = min(i + stride, first + side - 1);
        area += dot(perpendicular(spot_of(next + side).at - spot_of(i).at), spot_of(i + side).at - spot_of(next).at);
    }
    return area > 0.0 ? -1.0 : 1.0;
}

void main() {
    int side = run / 2, quads = 3 * side - 1;
    int first = quad_number() / quads * run, piece = quad_number() % quads;
    int steps = piece - side + 2 + corner().y;
    bool is_fringe = piece >= side - 1;
    int i = is_fringe ? round_the_outline(first, steps) : first + piece + corner().y + side * corner().x;
    Spot spot = spot_of(i);
    vec4 color = tint_of(i, spot);
    if (is_fringe && corner().x == 1) {
        vec2 before = spot_of(round_the_outline(first, steps - 1)).at;
        spot.at += outwards(first) * normal_between(before, spot.at, spot_of(round_the_outline(first, steps + 1)).at);
        color.a = 0.0;
    }
    mask = SOLID;
    emit(spot.at, color);
}
#endif
