/* A script's source, and after a divider its frozen state, as a recording may bring both. */
#include "server/world/script/freezer.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct reader frozen = reader_over(data, size);
    struct reader source;
    struct engine *engine = fuzz_next_part(&frozen, &source) ? fuzz_start_script(source) : NULL;
    if (!engine)
        return 0;
    struct script *script = fuzz_script_of(engine);
    if (frozen.left > 0 && (!script_open(script, layer_settings(world_scene(&engine->world)->layers[0])) ||
                            !freezer_load(&script->box, frozen)))
        sandbox_close(&script->box);
    for (int tick = 0; tick < 3; tick++)
        engine_tick(engine);
    struct buffer snapshot = {0};
    engine_save(engine, &snapshot);
    buffer_free(&snapshot);
    engine_destroy(engine);
    return 0;
}
