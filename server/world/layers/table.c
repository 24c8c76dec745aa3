#include "server/world/layer.h"

extern const struct layer_type LAYER_TILES, LAYER_SWARM, LAYER_FLINCH, LAYER_EYE, LAYER_WAVE, LAYER_WELLS,
    LAYER_ORBITS, LAYER_RAGDOLL, LAYER_FLOCK, LAYER_RIPPLES, LAYER_SMOKE, LAYER_LINKS, LAYER_HALOS,
    LAYER_IMAGE, LAYER_VIDEO, LAYER_TEXT, LAYER_SOUND, LAYER_SHADER, LAYER_BLOOM, LAYER_TRAILS, LAYER_SCRIPT,
    LAYER_BODIES;

const struct schema *const LAYER_SCHEMAS[] = {
    &LAYER_TILES.schema,
    &LAYER_SWARM.schema,
    &LAYER_FLINCH.schema,
    &LAYER_EYE.schema,
    &LAYER_WAVE.schema,
    &LAYER_WELLS.schema,
    &LAYER_ORBITS.schema,
    &LAYER_RAGDOLL.schema,
    &LAYER_FLOCK.schema,
    &LAYER_RIPPLES.schema,
    &LAYER_SMOKE.schema,
    &LAYER_LINKS.schema,
    &LAYER_HALOS.schema,
    &LAYER_IMAGE.schema,
    &LAYER_VIDEO.schema,
    &LAYER_TEXT.schema,
    &LAYER_SOUND.schema,
    &LAYER_SHADER.schema,
    &LAYER_BLOOM.schema,
    &LAYER_TRAILS.schema,
    &LAYER_SCRIPT.schema,
    &LAYER_BODIES.schema,
    NULL,
};
