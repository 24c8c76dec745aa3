/* What the player draws by itself, in the picture's own pixels. It reaches the back end as batches of panels,
 * like anything else. */
#pragma once

#include "render/backend.h"

enum { DOODLE_POINTS = 3 * 256 };

struct doodle {
    struct backend *backend;
    struct lens lens; /* of the stage, for those who draw by it */

    struct style style;
    struct texture_chain *image;
    uint32_t count;
    uint32_t x[DOODLE_POINTS], y[DOODLE_POINTS], color[DOODLE_POINTS], frame[DOODLE_POINTS];
};

/* Set the first two fields, and zero the rest. Flush it after the last stroke. */
void doodle_flush(struct doodle *doodle);

void doodle_box(struct doodle *doodle, vec2 centre, vec2 half_size, struct color color);
void doodle_disc(struct doodle *doodle, vec2 centre, float radius, struct color color);
void doodle_line(struct doodle *doodle, vec2 from, vec2 to, float width, struct color color);
void doodle_ring(struct doodle *doodle, vec2 centre, float radius, float width, struct color color);
/* Lines on the stage, `cell_px` apart. */
void doodle_grid(struct doodle *doodle, float cell_px, struct color color);

struct stamp {
    struct texture_chain *row; /* of frames */
    uint32_t frames, frame;
};
void doodle_stamp(struct doodle *doodle, struct stamp stamp, vec2 centre, vec2 half_size, struct color color);
