// What every shape hands to the fragment stage, and the look of each brush there.
#ifdef SCOOT_VERTEX
#define PASSED out
#else
#define PASSED in
#endif

const int DISC = 0, GLOW = 1, SQUARE = 2, IMAGE = 3, PIECE = 4;
const int BAND = 5, SOLID = 6; // masks that are no brush

uniform sampler2D image;

PASSED vec4 tint;
PASSED vec2 across; // -1 to 1 over a quad. For a band: x is 0 in its middle, in pixels
PASSED vec2 reach;  // a quad's half size in pixels. For a band: where its core and its fringe end
PASSED vec2 uv;
flat PASSED int mask;

#ifndef SCOOT_VERTEX
out vec4 color;

// How much of a pixel a band covers, `offset` of the way from its middle to its edge.
float cover(float offset, float half_width) {
    return clamp((1.0 - offset) * half_width + 0.5, 0.0, min(2.0 * half_width, 1.0));
}

void main() {
    color = tint;
    if (mask == DISC) {
        color.a *= cover(length(across), min(reach.x, reach.y));
    } else if (mask == GLOW) {
        float rest = max(1.0 - dot(across, across), 0.0);
        float cube = rest * rest * rest;
        color.a *= cube * (0.4 + 0.6 * cube * rest);
    } else if (mask == BAND) {
        color.a *= clamp((reach.y - abs(across.x)) / (reach.y - reach.x), 0.0, 1.0);
    } else if (mask != SOLID) {
        color.a *= cover(abs(across.x), reach.x) * cover(abs(across.y), reach.y);
        // A little sharper than the GPU would choose, as the processor's choice of level is.
        if (mask != SQUARE) color *= texture(image, uv, -0.5);
    }
}
#endif
