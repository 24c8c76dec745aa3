// Strips: a quad for each piece of a line, and then one for each of its round ends.
#ifdef SCOOT_VERTEX
void main() {
    int first = quad_number() / (run + 1) * run, last = first + run - 1, piece = quad_number() % (run + 1);
    bool is_end = piece >= run - 1;
    int i = is_end ? (piece == run ? last : first) : first + piece + corner().y;
    Spot spot = spot_of(i);
    vec4 color = tint_of(i, spot);
    float width = size.x * scale_of(i) * zoom;
    if (is_end) {
        emit_quad(upright(spot.at, vec2(brush == DISC ? width / 2.0 : 0.0), color), DISC);
        return;
    }
    mask = BAND;
    reach = vec2(brush == GLOW ? 0.0 : max(width - 1.0, 0.0), max(width + 1.0, 2.0)) / 2.0;
    across = vec2(float(2 * corner().x - 1) * reach.y, 0.0);
    vec2 normal = normal_between(spot_of(max(i - 1, first)).at, spot.at, spot_of(min(i + 1, last)).at);
    emit(spot.at + across.x * normal, vec4(color.rgb, color.a * clamp(width, 0.0, 1.0)));
}
#endif
