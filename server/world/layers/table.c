#include "server/world/layer.h"

extern const struct layer_type LAYER_TILES;

const struct schema *const LAYER_SCHEMAS[] = {
    &LAYER_TILES.schema,
    NULL,
};
