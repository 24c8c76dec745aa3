// A field: a quad between each four of its values.
#ifdef SCOOT_VERTEX
void main() {
    ivec2 cell = ivec2(quad_number() % (run - 1), quad_number() / (run - 1)) + corner();
    vec2 share = vec2(cell) / vec2(run - 1, count / run - 1);
    mask = SOLID;
    emit(place(picture.xy + share * picture.zw), ramp_at(column_or_one(VALUE, cell.y * run + cell.x, 4096.0)));
}
#endif
