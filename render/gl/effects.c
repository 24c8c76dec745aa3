#include "render/gl/effects.h"

#include "proto/base/random.h"
#include "render/gl/guard.h"
#include "render/gl/shapes.h"
#include "render/gl/uniforms.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A float counts an hour to a quarter of a millisecond. Then TIME starts again, behind a dissolve. */
    EPOCH_TICKS = 60 * TICKS_PER_MINUTE,
    DISSOLVE_TICKS = 2 * TICKS_PER_SECOND,
    MAX_STEPS = 8, /* in one picture. A renderer that is further behind would only fall further */
    TRIAL_PICTURES = 2,
    NOISE_SIDE = 256,
};

/* A pass's target. It is never drawn into while it may be read, and `kept` is how the last tick left it, so
 * that a tick can be drawn any number of times. */
struct pass_buffer {
    struct target kept, scratch[2];
    struct target *latest;
};

/* One use of a shader. */
struct effect {
    uint32_t owner;
    uint64_t id; /* of what it ran last */
    bool was_run;
    int pictures, frame;
    int64_t tick;
    uint64_t events, fired;
    struct mouse mouse;
    struct target inputs[2];
    struct pass_buffer buffers[SHADER_MAX_PASSES]; /* each at the first pass that names it */
    struct effect *next;
};

/* One shader in one picture. */
struct run {
    struct effects *effects;
    struct effect *effect;
    const struct shader *shader;
    GLuint program;
    const struct shader_drawing *drawing;
    const struct easel *easel;
    vec2 size;      /* of its region: in the stage's pixels, or fewer if the device has not so many */
    int first_unit; /* that its images leave free */
};

void effects_copy(struct effects *effects, const struct target *source, struct rect part, float opacity,
                  float ceiling)
{
    if (!effects->copier)
        effects->copier = program_build_own(effects->device, (const char *[]){"copy", NULL});
    struct rect share = target_share(source, part);
    glUseProgram(effects->copier);
    program_sample(effects->copier, "source", source->texture, &(int){1});
    glUniform4f(uniform(effects->copier, "part"), share.x, share.y, share.width, share.height);
    glUniform1f(uniform(effects->copier, "opacity"), opacity);
    glUniform1f(uniform(effects->copier, "ceiling"), ceiling);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void clear_effect(struct effect *effect)
{
    for (size_t i = 0; i < COUNT_OF(effect->inputs); i++)
        target_free(&effect->inputs[i]);
    for (struct pass_buffer *buffer = effect->buffers; buffer < effect->buffers + SHADER_MAX_PASSES;
         buffer++) {
        target_free(&buffer->kept);
        target_free(&buffer->scratch[0]);
        target_free(&buffer->scratch[1]);
    }
    *effect = (struct effect){effect->owner, .next = effect->next};
}

static struct effect *effect_of(struct effects *effects, uint32_t owner)
{
    struct effect *effect = effects->first;
    while (effect && effect->owner != owner)
        effect = effect->next;
    if (effect)
        return effect;
    effect = memory_zeroed(1, sizeof *effect);
    *effect = (struct effect){owner, .next = effects->first};
    return effects->first = effect;
}

/* For an image that the show does not give: nothing, silence, or the noise that most Shadertoys expect. */
enum filler { FILLER_CLEAR, FILLER_WAVE, FILLER_SPECTRUM, FILLER_NOISE };

static GLuint filler(const struct run *run, enum filler kind)
{
    static uint8_t pixels[FILLER_NOISE + 1][NOISE_SIDE * NOISE_SIDE * 4];
    static bool is_made[FILLER_NOISE + 1];
    struct bitmap bitmap = {kind == FILLER_CLEAR ? 1 : NOISE_SIDE, kind == FILLER_NOISE ? NOISE_SIDE : 1,
                            pixels[kind]};
    for (size_t i = 0; i < bitmap_size(&bitmap) && !is_made[kind] && kind != FILLER_CLEAR; i++)
        pixels[kind][i] = kind == FILLER_NOISE ? (uint8_t)hash_u64(0, i) : (kind == FILLER_WAVE) * 128;
    is_made[kind] = true;
    return uploads_image(run->effects->uploads, run->effects->device,
                         &(struct texture){hash_u64(0, kind), bitmap}, NULL,
                         kind == FILLER_NOISE ? IMAGE_FOR_TOY : IMAGE_AS_IT_IS);
}

/* The artist's filters get what they would anywhere: values up to 1, and as many pixels as RENDERSIZE says.
 */
static void cut_input(const struct run *run, size_t index, const struct target *source, struct rect area)
{
    const struct device *device = run->effects->device;
    bool is_ours = run->shader->is_built_in;
    target_use(&run->effect->inputs[index], device, is_ours ? (vec2){area.width, area.height} : run->size,
               device->half_format);
    glDisable(GL_BLEND);
    effects_copy(run->effects, source, area, 1, is_ours ? BRIGHTEST : 1);
}

static GLuint texture_for(const struct run *run, const struct uniform *input, struct texture_chain *image,
                          vec2 *size)
{
    const struct shader *shader = run->shader;
    *size = (vec2){NOISE_SIDE, NOISE_SIDE};
    if (input->type != UNIFORM_IMAGE)
        return filler(run, input->type == UNIFORM_WAVE ? FILLER_WAVE : FILLER_SPECTRUM);
    if (image) {
        const struct texture *whole = texture_near(image, MAX_IMAGE_SIDE_PX);
        *size = (vec2){(float)whole->bitmap.width, (float)whole->bitmap.height};
        return uploads_image(run->effects->uploads, run->effects->device, whole, image,
                             shader->is_shadertoy ? IMAGE_FOR_TOY : IMAGE_FOR_ISF);
    }
    if (run->easel->behind)
        return run->effect->inputs[run->easel->ahead && strcmp(input->name, "endImage") == 0].texture;
    return filler(run, shader->is_shadertoy ? FILLER_NOISE : FILLER_CLEAR);
}

static void bind_images(struct run *run, const struct shader *declared)
{
    float sizes[SHADER_MAX_IMAGES + 1][3] = {0};
    size_t images = 0;
    run->first_unit = 1;
    for (const struct uniform *input = declared->uniforms;
         input < declared->uniforms + declared->uniform_count; input++) {
        vec2 size;
        if (uniform_width(input->type) > 0)
            continue;
        GLuint texture = texture_for(
            run, input, input->type == UNIFORM_IMAGE ? run->drawing->images[images] : NULL, &size);
        program_sample(run->program, input->name, texture, &run->first_unit);
        memcpy(sizes[images], (float[]){size.x, size.y, 1}, sizeof *sizes);
        images += input->type == UNIFORM_IMAGE;
    }
    glUniform3fv(uniform(run->program, "iChannelResolution"), 4, *sizes);
}

static struct pass_buffer *buffer_of(const struct run *run, size_t pass)
{
    size_t first = 0;
    while (strcmp(run->shader->passes[first].target, run->shader->passes[pass].target) != 0)
        first++;
    return &run->effect->buffers[first];
}

/* `result` is a target to show as it is, or NULL. */
static void draw_pass(const struct run *run, size_t pass, const struct target *onto, struct rect share,
                      vec2 size, const struct target *result)
{
    GLuint program = run->program;
    GLuint clear = filler(run, FILLER_CLEAR);
    int unit = run->first_unit;
    for (size_t i = 0; i < run->shader->pass_count; i++) {
        const struct pass_buffer *buffer = buffer_of(run, i);
        if (buffer == &run->effect->buffers[i] && *run->shader->passes[i].target)
            program_sample(program, run->shader->passes[i].target,
                           buffer->latest ? buffer->latest->texture : clear, &unit);
    }
    program_sample(program, "isf_result", result ? result->texture : clear, &unit);
    glUniform1i(uniform(program, "isf_has_result"), result != NULL);
    glUniform1i(uniform(program, "isf_is_shown"), onto == run->easel->onto);
    glUniform1i(uniform(program, "PASSINDEX"), (GLint)pass);
    glUniform2f(uniform(program, "RENDERSIZE"), size.x, size.y);
    glUniform4f(uniform(program, "isf_place"), share.x, share.y, share.width, share.height);
    glUniform4f(uniform(program, "isf_pixels"), share.x * (float)onto->width, share.y * (float)onto->height,
                share.width * (float)onto->width, share.height * (float)onto->height);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void fit_to_pass(const struct run *run, struct target *target, const struct shader_pass *pass)
{
    const struct device *device = run->effects->device;
    const float *inputs = run->drawing->drawing.batch->style.inputs;
    vec2 size = {shader_size(run->shader, pass->width, run->size, inputs),
                 shader_size(run->shader, pass->height, run->size, inputs)};
    GLenum format = pass->is_float ? device->float_format : GL_RGBA8;
    target_use(target, device,
               (vec2){floorf(size.x >= 1 ? size.x : run->size.x), floorf(size.y >= 1 ? size.y : run->size.y)},
               run->shader->is_built_in ? device->half_format : format);
}

/* All the passes that have a target, starting from what the last tick left. */
static void run_passes(const struct run *run)
{
    const struct shader *shader = run->shader;
    for (size_t i = 0; i < shader->pass_count; i++)
        buffer_of(run, i)->latest = NULL;
    for (size_t i = 0; i < shader->pass_count; i++) {
        struct pass_buffer *buffer = buffer_of(run, i);
        if (shader->passes[i].is_persistent && !buffer->kept.texture)
            fit_to_pass(run, &buffer->kept, &shader->passes[i]);
        if (shader->passes[i].is_persistent)
            buffer->latest = &buffer->kept;
    }
    glDisable(GL_BLEND);
    for (size_t i = 0; i < shader->pass_count; i++) {
        if (!*shader->passes[i].target)
            continue;
        struct pass_buffer *buffer = buffer_of(run, i);
        struct target *target = &buffer->scratch[buffer->latest == buffer->scratch];
        fit_to_pass(run, target, &shader->passes[i]);
        draw_pass(run, i, target, (struct rect){0, 0, 1, 1},
                  (vec2){(float)target->width, (float)target->height}, NULL);
        buffer->latest = target;
    }
}

static void keep_buffers(struct effect *effect)
{
    for (struct pass_buffer *buffer = effect->buffers; buffer < effect->buffers + SHADER_MAX_PASSES;
         buffer++) {
        if (!buffer->kept.texture || !buffer->latest)
            continue;
        struct target spare = buffer->kept;
        buffer->kept = *buffer->latest;
        *buffer->latest = spare;
        buffer->latest = NULL;
    }
}

/* The last pass is the picture. Without a target it is drawn straight there, as finely as the screen is. */
static void show(const struct run *run, float opacity)
{
    const struct easel *easel = run->easel;
    size_t last = run->shader->pass_count - 1;
    target_resume(easel->onto);
    blend_as(run->drawing->drawing.batch->style.blend, false);
    glUniform1f(uniform(run->program, "isf_opacity"), opacity);
    glUniform1i(uniform(run->program, "isf_is_filter"), easel->behind != NULL);
    draw_pass(run, last, easel->onto, target_share(easel->onto, easel->area), run->size,
              *run->shader->passes[last].target ? buffer_of(run, last)->latest : NULL);
}

static void set_inputs(const struct run *run, const struct shader *declared, uint64_t fired)
{
    /* Until it has arrived, there is no telling what the numbers are. */
    if (run->drawing->asset)
        uniforms_set_inputs(run->program, declared, run->drawing->drawing.batch->style.inputs, fired);
    if (run->easel->ahead)
        glUniform1f(uniform(run->program, "progress"), run->easel->progress);
}

static void run_with_memory(const struct run *run, const struct shader *declared, float opacity)
{
    struct effect *effect = run->effect;
    int64_t tick = run->drawing->tick;
    int64_t steps = effect->pictures == 0 ? 0 : SDL_clamp(tick - effect->tick, 0, MAX_STEPS);
    for (int64_t left = steps ? steps - 1 : 0; left >= 0; left--) {
        if (steps > 0) {
            keep_buffers(effect);
            effect->frame = effect->frame % (INT32_MAX - 1) + 1;
        }
        set_inputs(run, declared, left ? 0 : effect->fired);
        uniforms_set_clock(run->program, (double)((tick - left) % EPOCH_TICKS) / TICKS_PER_SECOND,
                           effect->frame, effect->frame == 0);
        run_passes(run);
    }
    show(run, opacity);
}

/* It depends on nothing but the stream, and so is the same on every screen. */
static void run_without_memory(const struct run *run, float opacity)
{
    int64_t tick = run->drawing->tick % EPOCH_TICKS;
    double ticks = (double)tick - (double)run->drawing->drawing.lag;
    float share = run->drawing->tick >= EPOCH_TICKS && !run->shader->is_built_in
                      ? clamp((float)ticks / DISSOLVE_TICKS, 0, 1)
                      : 1;
    bool is_added = run->drawing->drawing.batch->style.blend == BLEND_ADD;
    if (share < 1) {
        uniforms_set_clock(run->program, (ticks + EPOCH_TICKS) / TICKS_PER_SECOND, (int)tick + EPOCH_TICKS,
                           false);
        run_passes(run);
        show(run, opacity * (1 - share) / (is_added ? 1 : 1 - opacity * share));
    }
    uniforms_set_clock(run->program, fmax(ticks, 0) / TICKS_PER_SECOND, (int)tick, false);
    run_passes(run);
    show(run, opacity * share);
}

/* `declared` says what the style's inputs and the images are. It is newer than the shader that runs, if it
 * has a mistake. */
static void run_effect(struct run *run, const struct shader *declared)
{
    const struct drawing *drawing = &run->drawing->drawing;
    const struct style *style = &drawing->batch->style;
    const struct easel *easel = run->easel;
    struct effect *effect = run->effect;
    struct rect source_area = lens_place_rect(&drawing->lens, style->picture);
    if (easel->behind)
        cut_input(run, 0, easel->behind, source_area);
    if (easel->ahead)
        cut_input(run, 1, easel->ahead, source_area);
    if (effect->pictures == 0 || effect->tick != run->drawing->tick) {
        uint64_t events = uniforms_events(declared, style->inputs);
        effect->fired = effect->pictures > 0 ? events & ~effect->events : 0;
        effect->events = events;
    }
    glUseProgram(run->program);
    bind_images(run, declared);
    uniforms_set_visitors(run->program, drawing, &effect->mouse);
    set_inputs(run, declared, effect->fired);
    float opacity = palette_at(&style->ramp, 0).a;
    if (shader_has_memory(run->shader))
        run_with_memory(run, declared, opacity);
    else
        run_without_memory(run, opacity);
}

bool effects_run(struct effects *effects, const struct shader_drawing *drawing, const struct easel *easel)
{
    const struct style *style = &drawing->drawing.batch->style;
    struct effect *effect = effect_of(effects, style->owner);
    /* One that has just been saved arrives a frame or two after its batch. */
    const struct compiled *wanted = drawing->asset
                                        ? library_get(&effects->library, effects->device, drawing->asset)
                                        : library_find(&effects->library, effect->id);
    const struct compiled *compiled = wanted ? library_runnable(&effects->library, wanted) : NULL;
    if (!compiled)
        return false;
    if (effect->id != compiled->id)
        clear_effect(effect);
    float density =
        lesser((float)effects->device->max_side / greater(style->picture.width, style->picture.height), 1);
    struct run run = {effects,
                      effect,
                      &compiled->shader,
                      compiled->program,
                      drawing,
                      easel,
                      {style->picture.width * density, style->picture.height * density}};

    bool is_on_trial = !compiled->shader.is_built_in && effect->pictures < TRIAL_PICTURES;
    if (is_on_trial) {
        glFinish();
        guard_try(compiled->id);
    }
    if (!compiled->shader.is_built_in)
        guard_note(compiled->id);
    run_effect(&run, &wanted->shader);
    if (is_on_trial) {
        glFinish();
        guard_pass();
    }
    effect->id = compiled->id;
    effect->tick = drawing->tick;
    effect->pictures += effect->pictures < TRIAL_PICTURES;
    return effect->was_run = true;
}

void effects_sweep(struct effects *effects)
{
    for (struct effect **link = &effects->first; *link;) {
        struct effect *effect = *link;
        if (effect->was_run) {
            effect->was_run = false;
            link = &effect->next;
            continue;
        }
        *link = effect->next;
        clear_effect(effect);
        free(effect);
    }
}

void effects_free(struct effects *effects)
{
    while (effects->first)
        effects_sweep(effects);
    library_free(&effects->library);
}
