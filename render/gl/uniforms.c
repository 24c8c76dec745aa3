#include "render/gl/uniforms.h"

#include "proto/os/clock.h"
#include "proto/stream/spot.h"

#include <stdlib.h>
#include <time.h>

/* A longer step in one tick is another person in the same slot. */
static const float JUMP_PX = 120;

void uniforms_set_inputs(GLuint program, const struct shader *shader, const float *inputs, uint64_t fired)
{
    for (size_t i = 0; i < shader->uniform_count; inputs += uniform_width(shader->uniforms[i++].type)) {
        GLint location = uniform(program, shader->uniforms[i].name);
        enum uniform_type type = shader->uniforms[i].type;
        if (type == UNIFORM_FLOAT)
            glUniform1f(location, *inputs);
        else if (type == UNIFORM_BOOL || type == UNIFORM_LONG)
            glUniform1i(location, (GLint)*inputs);
        else if (type == UNIFORM_EVENT)
            glUniform1i(location, (GLint)(fired >> i & 1));
        else if (type == UNIFORM_POINT)
            glUniform2fv(location, 1, inputs);
        else if (type == UNIFORM_COLOR)
            glUniform4fv(location, 1, inputs);
    }
}

uint64_t uniforms_events(const struct shader *shader, const float *inputs)
{
    uint64_t events = 0;
    uint64_t bit = 1;
    for (size_t i = 0; i < shader->uniform_count;
         inputs += uniform_width(shader->uniforms[i++].type), bit <<= 1)
        events |= shader->uniforms[i].type == UNIFORM_EVENT && *inputs != 0 ? bit : 0;
    return events;
}

void uniforms_set_clock(GLuint program, double time_s, int frame, bool is_first)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    struct tm date = clock_to_local(now.tv_sec);
    glUniform4f(uniform(program, "DATE"), (float)(date.tm_year + 1900), (float)(date.tm_mon + 1),
                (float)date.tm_mday,
                (float)(3600 * date.tm_hour + 60 * date.tm_min + date.tm_sec) + (float)now.tv_nsec / 1e9f);
    glUniform1f(uniform(program, "TIME"), (float)time_s);
    glUniform1f(uniform(program, "TIMEDELTA"), is_first ? 0 : TICK_S);
    glUniform1i(uniform(program, "FRAMEINDEX"), frame);
}

struct seen_visitor {
    float elders;
    vec2 at, velocity;
};

static int compare_ages(const void *a, const void *b)
{
    float difference = ((const struct seen_visitor *)a)->elders - ((const struct seen_visitor *)b)->elders;
    return (difference > 0) - (difference < 0);
}

/* The oldest first, in shares of the region from its bottom left. */
static size_t list_visitors(const struct drawing *drawing, struct seen_visitor visitors[MAX_NODES])
{
    const struct motion *motion = drawing->motion;
    struct rect region = drawing->batch->style.picture;
    size_t count = 0;
    for (size_t i = 0;
         motion->x.value && motion->y.value && motion->level.value && i < smaller(motion->count, MAX_NODES);
         i++) {
        if (!motion->level.value[i])
            continue;
        bool is_newcomer = motion->level.step[i] != 0;
        struct pose pose = motion_pose(motion, i, is_newcomer ? 0 : drawing->lag, JUMP_PX);
        vec2 velocity = is_newcomer ? (vec2){0, 0} : pose.velocity_px_s;
        visitors[count++] = (struct seen_visitor){
            motion->frame.value ? pose.frame : (float)i,
            {(pose.at_px.x - region.x) / region.width, 1 - (pose.at_px.y - region.y) / region.height},
            {velocity.x / region.width, -velocity.y / region.height}};
    }
    qsort(visitors, count, sizeof *visitors, compare_ages);
    return count;
}

void uniforms_set_visitors(GLuint program, const struct drawing *drawing, struct mouse *mouse)
{
    struct seen_visitor visitors[MAX_NODES];
    vec2 numbers[MAX_NODES][2] = {0};
    size_t count = list_visitors(drawing, visitors);
    for (size_t i = 0; i < count; i++) {
        numbers[i][0] = visitors[i].at;
        numbers[i][1] = visitors[i].velocity;
    }
    glUniform1i(uniform(program, "scoot_count"), (GLint)count);
    glUniform4fv(uniform(program, "scoot_visitors"), MAX_NODES, &numbers[0][0].x);

    bool is_pressed = count > 0 && !mouse->is_down;
    *mouse = (struct mouse){count ? visitors[0].at : mouse->at,
                            is_pressed ? visitors[0].at : mouse->pressed_at, count > 0};
    struct rect region = drawing->batch->style.picture;
    glUniform4f(uniform(program, "iMouse"), mouse->at.x * region.width, mouse->at.y * region.height,
                copysignf(mouse->pressed_at.x * region.width, mouse->is_down ? 1 : -1),
                copysignf(mouse->pressed_at.y * region.height, is_pressed ? 1 : -1));
}
