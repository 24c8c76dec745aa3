/* A coarse picture of one person: where in their box they are, and in what colours. */
#pragma once

#include "sense/sensor.h"

enum { LIKENESS_COLUMNS = 7, LIKENESS_ROWS = 14 };
/* What a pixel may belong to, beside a person. */
enum { OWNED_BY_BACKDROP = 0, OWNED_BY_NOBODY = 1, FIRST_OWNER = 2 };

struct view {
    const struct picture *picture;
    const uint8_t *owners; /* of each pixel */
};

/* A zeroed one has seen nothing. */
struct likeness {
    struct {
        float presence, color[PLANES];
    } cells[LIKENESS_ROWS][LIKENESS_COLUMNS];
};

/* Up to 1, for how well it fits there among the pixels that nobody has taken. */
float likeness_score(const struct likeness *likeness, struct view view, struct rect box);
/* Moves by that share towards the pixels of that owner. Where another is in front, it stays. */
void likeness_learn(struct likeness *likeness, struct view view, struct rect box, uint8_t owner, float share);
