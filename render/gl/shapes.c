#include "render/gl/shapes.h"

#include "proto/stream/spot.h"

#include <stdlib.h>

/* As many as indices of 16 bits reach. Instances of four vertices would leave most of a GPU's lanes idle. */
enum { QUADS_PER_CALL = 16384 };

void shapes_init(struct shapes *shapes)
{
    static const uint16_t corners[] = {0, 1, 2, 1, 3, 2};
    size_t count = QUADS_PER_CALL * COUNT_OF(corners);
    uint16_t *indices = memory_zeroed(count, sizeof *indices);
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint16_t)(i / COUNT_OF(corners) * 4 + corners[i % COUNT_OF(corners)]);
    glGenVertexArrays(1, &shapes->vertex_array);
    glBindVertexArray(shapes->vertex_array);
    glGenBuffers(1, &shapes->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, shapes->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices, GL_STATIC_DRAW);
    free(indices);
}

void blend_as(enum blend blend, bool marks)
{
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, blend == BLEND_ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO,
                        marks ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
}

static void draw_quads(GLuint program, size_t first, size_t end)
{
    GLint location = uniform(program, "first_quad");
    for (; first < end; first += QUADS_PER_CALL) {
        glUniform1i(location, (GLint)first);
        glDrawElements(GL_TRIANGLES, 6 * (GLsizei)smaller(end - first, QUADS_PER_CALL), GL_UNSIGNED_SHORT,
                       NULL);
    }
}

/* Most of a field of tiles is at rest, and is left out of all passes but the first. */
static void draw_stirred(GLuint program, enum pass pass, const struct columns *columns, size_t count)
{
    glUniform1i(uniform(program, "pass"), pass);
    for (size_t first = 0, end; first < count; first = end + STIR_BLOCK) {
        for (end = first; end < count && columns->is_block_stirred[end / STIR_BLOCK];)
            end += STIR_BLOCK;
        if (end > first)
            draw_quads(program, first, smaller(end, count));
    }
}

static void draw_turning(GLuint program, const struct style *style, const struct columns *columns,
                         size_t count)
{
    glUniform1i(uniform(program, "pass"), PASS_CALM);
    draw_quads(program, 0, count);
    draw_stirred(program, PASS_STIRRED, columns, count);
    if (style->glint <= 0 || style->streak_s > 0)
        return;
    blend_as(BLEND_ADD, false);
    draw_stirred(program, PASS_GLINTS, columns, count);
    draw_stirred(program, PASS_FLARES, columns, count);
}

static size_t count_quads(const struct style *style, size_t points)
{
    size_t run = style->run;
    switch (style->shape) {
    case SHAPE_PANELS:
        return points / 3;
    case SHAPE_STRIPS:
        return points / run * (run + 1); /* its pieces, and two ends */
    case SHAPE_FILLS:
        return points / run * (run / 2 * 3 - 1); /* its patches, and a fringe all round */
    default:
        return points;
    }
}

void program_set_ramp(GLuint program, const struct palette *ramp)
{
    const struct palette *stops = ramp->count ? ramp : &(struct palette){{COLOR_WHITE}, 1};
    glUniform4fv(uniform(program, "ramp"), stops->count, &stops->colors[0].r);
    glUniform1i(uniform(program, "stops"), stops->count);
}

static void set_style(GLuint program, const struct style *style)
{
    const struct rect *picture = &style->picture;
    glUniform1i(uniform(program, "brush"), (GLint)style->brush);
    glUniform1i(uniform(program, "is_added"), style->blend == BLEND_ADD);
    glUniform1i(uniform(program, "run"), (GLint)style->run);
    glUniform2f(uniform(program, "size"), style->size_px.x, style->size_px.y);
    glUniform4f(uniform(program, "picture"), picture->x, picture->y, picture->width, picture->height);
    glUniform1f(uniform(program, "jump"), style->jump_px);
    glUniform1f(uniform(program, "stir_speed"), style->stir_speed_px_s);
    glUniform1f(uniform(program, "stir_distance"), style->stir_distance_px);
    program_set_ramp(program, &style->ramp);
    glUniform1f(uniform(program, "swell"), style->swell);
    glUniform1f(uniform(program, "turn"), style->turn);
    glUniform1f(uniform(program, "glint"), style->glint);
    glUniform1f(uniform(program, "streak"), style->streak_s);
    glUniform2i(uniform(program, "frames"), (GLint)SDL_clamp(style->frames_across, 1, 1 << 15),
                (GLint)SDL_clamp(style->frames_down, 1, 1 << 15));
    glUniform1i(uniform(program, "pass"), PASS_ALL);
}

/* The widest that one frame of its image is drawn, on the stage. */
static float widest_px(const struct drawing *drawing, const struct columns *columns)
{
    const struct motion *motion = drawing->motion;
    float widest = 0;
    if (drawing->batch->style.shape != SHAPE_PANELS) {
        for (size_t i = 0; motion->size.value && i < motion->count; i++)
            widest = greater(widest, column_at(&motion->size, i, 0) / UNITS_PER_SCALE);
        return drawing->batch->style.size_px.x * columns->largest_scale * (motion->size.value ? widest : 1);
    }
    for (size_t i = 0; i < (size_t)motion->count / 3 * 3; i++)
        widest = greater(widest, 2 * vec2_distance(motion_pose(motion, i, 0, 0).at_px,
                                                   motion_pose(motion, i - i % 3, 0, 0).at_px));
    return widest;
}

static GLuint image_of(const struct device *device, struct uploads *uploads, const struct drawing *drawing,
                       const struct columns *columns, struct rect piece_area)
{
    const struct style *style = &drawing->batch->style;
    if (!drawing->image)
        return 0;
    if (style->brush == BRUSH_PIECE)
        return uploads_image(uploads, device,
                             texture_exact(drawing->image, (vec2){piece_area.width, piece_area.height}),
                             drawing->image, IMAGE_AS_IT_IS);
    float width_px =
        widest_px(drawing, columns) * drawing->lens.zoom * greater((float)style->frames_across, 1);
    return uploads_image(uploads, device, texture_near(drawing->image, width_px), drawing->image,
                         IMAGE_SCALED);
}

void shapes_draw(struct shapes *shapes, const struct device *device, struct uploads *uploads,
                 const struct drawing *drawing, bool marks)
{
    static const char *const files[] = {"sprites", "panels", "strips", "fills"};
    const struct style *style = &drawing->batch->style;
    const struct lens *lens = &drawing->lens;
    size_t quads = count_quads(style, drawing->motion->count);
    if (quads == 0)
        return;
    if (!shapes->programs[style->shape])
        shapes->programs[style->shape] =
            program_build_own(device, (const char *[]){"brushes", "points", files[style->shape], NULL});
    GLuint program = shapes->programs[style->shape];
    const struct columns *columns = uploads_columns(uploads, drawing);
    struct rect piece_area = lens_place_sharply(lens, style->picture);
    GLuint image = image_of(device, uploads, drawing, columns, piece_area);

    glUseProgram(program);
    program_sample(program, "image", image, &(int){1});
    glUniform1i(uniform(program, "has_image"), image != 0);
    glUniform1iv(uniform(program, "layers"), LAYER_KINDS, columns->layers);
    glUniform1f(uniform(program, "lag"), drawing->lag);
    glUniform1f(uniform(program, "zoom"), lens->zoom);
    glUniform2f(uniform(program, "origin"), lens->origin.x, lens->origin.y);
    glUniform2f(uniform(program, "canvas"), lens->size.x, lens->size.y);
    glUniform4f(uniform(program, "piece_area"), piece_area.x, piece_area.y, piece_area.width,
                piece_area.height);
    set_style(program, style);
    blend_as(style->blend, marks);
    if (style->shape == SHAPE_SPRITES && style->turn > 0)
        draw_turning(program, style, columns, quads);
    else
        draw_quads(program, 0, quads);
}
