// Panels: three points to a brush.
#ifdef SCOOT_VERTEX
void main() {
    int i = 3 * quad_number();
    Spot centre = spot_of(i);
    vec2 right = spot_of(i + 1).at - centre.at, down = spot_of(i + 2).at - centre.at;
    emit_quad(Quad(centre.at, right, down, frame_of(i), tint_of(i, centre)), mask_of_brush());
}
#endif
