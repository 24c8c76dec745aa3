#include "render/gl/gl.h"

#include "render/gl/fields.h"
#include "render/gl/guard.h"
#include "render/gl/shapes.h"
#include "render/media/veil.h"

#include <stdlib.h>

struct gl {
    struct backend backend;
    SDL_Window *window;
    bool is_headless;
    struct device device;
    struct uploads uploads;
    struct shapes shapes;
    struct fields fields;
    struct effects effects;
    GLuint output_program;

    /* A sheet may hold more light than can be shown, for a filter to make something of. It is cut off at
     * white as it is laid on the picture. */
    struct target sheets[FRAME_MAX_SHEETS], picture, output;
    size_t sheet_count;
    struct rect sheet_area;
    float opacity;
    bool is_sheet_laid; /* by a transition */

    struct mounting mounting;
    bool is_shaded;
    struct sides blend_px; /* of the picture */
    float gamma;
    struct veil veil;
    GLuint veil_texture; /* 0 for none */
};

static void fill(struct color color)
{
    glClearColor(color.r, color.g, color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void begin(struct backend *backend, struct mounting mounting)
{
    struct gl *gl = (struct gl *)backend;
    guard_begin();
    gl->mounting = mounting;
    gl->sheet_count = 0;
    gl->is_shaded = false;
    gl->blend_px = (struct sides){0};
    gl->gamma = 1;
    gl->veil_texture = 0;
    target_use(&gl->picture, &gl->device, (vec2){(float)mounting.width, (float)mounting.height},
               gl->device.half_format);
    fill(COLOR_BLACK);
}

static void open_sheet(struct backend *backend, struct color background, float opacity, struct rect area)
{
    struct gl *gl = (struct gl *)backend;
    target_use(&gl->sheets[gl->sheet_count++], &gl->device, (vec2){area.width, area.height},
               gl->device.half_format);
    fill(background);
    gl->sheet_area = area;
    gl->opacity = opacity;
    gl->is_sheet_laid = false;
}

static void close_sheet(struct backend *backend)
{
    struct gl *gl = (struct gl *)backend;
    struct rect seen = {-gl->sheet_area.x, -gl->sheet_area.y, gl->picture.size.x, gl->picture.size.y};
    target_resume(&gl->picture);
    blend_as(BLEND_NORMAL, false);
    if (!gl->is_sheet_laid)
        effects_copy(&gl->effects, &gl->sheets[gl->sheet_count - 1], seen, gl->opacity, 1);
}

static void draw(struct backend *backend, const struct drawing *drawing)
{
    struct gl *gl = (struct gl *)backend;
    if (drawing->batch->style.shape == SHAPE_FIELD)
        fields_draw(&gl->fields, &gl->effects, &gl->sheets[gl->sheet_count - 1], drawing);
    else
        shapes_draw(&gl->shapes, &gl->device, &gl->uploads, drawing, gl->is_shaded);
}

static void run_shader(struct backend *backend, const struct shader_drawing *drawing)
{
    struct gl *gl = (struct gl *)backend;
    const struct style *style = &drawing->drawing.batch->style;
    struct target *sheet = &gl->sheets[gl->sheet_count - 1];
    struct rect area = lens_place_rect(&drawing->drawing.lens, style->picture);
    if (style->shape != SHAPE_TRANSITION) {
        effects_run(&gl->effects, drawing,
                    &(struct easel){sheet, area, style->shape == SHAPE_FILTER ? sheet : NULL});
    } else if (gl->sheet_count == FRAME_MAX_SHEETS) {
        area.x += gl->sheet_area.x;
        area.y += gl->sheet_area.y;
        gl->is_sheet_laid = effects_run(&gl->effects, drawing,
                                        &(struct easel){&gl->picture, area, gl->sheets, sheet, gl->opacity});
    }
    target_resume(sheet);
}

static void prepare_shaders(struct backend *backend, const struct stock *stock, struct remarks *remarks)
{
    struct gl *gl = (struct gl *)backend;
    library_follow(&gl->effects.library, &gl->device, stock, remarks);
}

/* The blends are left out of the veil, which has only eight bits. */
static void shade(struct backend *backend, const struct lens *lens, const struct screen *screen,
                  struct texture_chain *mask)
{
    struct gl *gl = (struct gl *)backend;
    struct sides blend = screen->blend_px;
    gl->is_shaded = true;
    gl->blend_px = (struct sides){.left = blend.left * lens->zoom,
                                  .top = blend.top * lens->zoom,
                                  .right = blend.right * lens->zoom,
                                  .bottom = blend.bottom * lens->zoom};
    gl->gamma = screen->gamma;
    if (!mask && screen->cover_count == 0)
        return;
    struct screen unblended = *screen;
    unblended.blend_px = (struct sides){0};
    veil_follow(&gl->veil, lens, &unblended, mask);
    gl->veil_texture = uploads_image(&gl->uploads, &gl->device, &gl->veil.texture, NULL, IMAGE_AS_IT_IS);
}

/* Fills the viewport with a part of the picture's place, whose first row is at the bottom. */
static void put_out(const struct gl *gl, struct rect part)
{
    GLuint program = gl->output_program;
    float from_place[9];
    for (int i = 0; i < 9; i++)
        from_place[i] =
            gl->mounting.is_warped ? (float)gl->mounting.from_place.m[i % 3][i / 3] : (float)(i % 4 == 0);
    int unit = 1;
    glDisable(GL_BLEND);
    glUseProgram(program);
    program_sample(program, "picture", gl->picture.texture, &unit);
    program_sample(program, "veil", gl->veil_texture, &unit);
    glUniform1i(uniform(program, "has_veil"), gl->veil_texture != 0);
    glUniformMatrix3fv(uniform(program, "from_place"), 1, GL_FALSE, from_place);
    glUniform4f(uniform(program, "part"), part.x, part.y, part.width, part.height);
    glUniform2f(uniform(program, "size"), gl->picture.size.x, gl->picture.size.y);
    glUniform4f(uniform(program, "blends"), gl->blend_px.left, gl->blend_px.top, gl->blend_px.right,
                gl->blend_px.bottom);
    glUniform1f(uniform(program, "gamma"), gl->gamma);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void notice_loss(struct gl *gl)
{
    GLenum status = gl->device.reports_resets ? glGetGraphicsResetStatusARB() : GL_NO_ERROR;
    gl->backend.is_lost |= status != GL_NO_ERROR;
    if (status != GL_NO_ERROR && status != GL_INNOCENT_CONTEXT_RESET)
        guard_blame();
    guard_end();
}

static void end(struct backend *backend)
{
    struct gl *gl = (struct gl *)backend;
    SDL_Rect place = gl->mounting.place;
    if (gl->is_headless) {
        target_use(&gl->output, &gl->device, (vec2){(float)place.w, (float)place.h}, GL_RGBA8);
    } else {
        int height;
        SDL_GL_GetDrawableSize(gl->window, NULL, &height);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        fill(COLOR_BLACK);
        glViewport(place.x, height - place.y - place.h, place.w, place.h);
    }
    put_out(gl, (struct rect){0, (float)place.h, (float)place.w, -(float)place.h});
    uploads_sweep(&gl->uploads);
    effects_sweep(&gl->effects);
    if (gl->is_headless) {
        glFinish();
        notice_loss(gl);
    }
}

static void present(struct backend *backend)
{
    struct gl *gl = (struct gl *)backend;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    SDL_GL_SwapWindow(gl->window);
    notice_loss(gl);
}

/* In tiles, since the picture may be larger than anything that the device can draw into. */
static struct bitmap capture(struct backend *backend, int step)
{
    struct gl *gl = (struct gl *)backend;
    SDL_Rect place = gl->mounting.place;
    struct bitmap bitmap = bitmap_make((place.w + step - 1) / step, (place.h + step - 1) / step);
    struct target *tile = &gl->output;
    target_use(tile, &gl->device, (vec2){(float)bitmap.width, (float)bitmap.height}, GL_RGBA8);
    glPixelStorei(GL_PACK_ROW_LENGTH, bitmap.width);
    for (int y = 0; y < bitmap.height; y += tile->height) {
        for (int x = 0; x < bitmap.width; x += tile->width) {
            put_out(gl, (struct rect){(float)(x * step), (float)(y * step), (float)(tile->width * step),
                                      (float)(tile->height * step)});
            glReadPixels(0, 0, SDL_min(tile->width, bitmap.width - x),
                         SDL_min(tile->height, bitmap.height - y), GL_RGBA, GL_UNSIGNED_BYTE,
                         bitmap_pixel(&bitmap, x, y));
        }
    }
    return bitmap;
}

/* The context takes all else with it. */
static void destroy(struct backend *backend)
{
    struct gl *gl = (struct gl *)backend;
    guard_end();
    effects_free(&gl->effects);
    uploads_free(&gl->uploads);
    veil_free(&gl->veil);
    SDL_GL_DeleteContext(gl->device.context);
    free(gl);
}

struct backend *gl_backend_open(SDL_Rect place, uint32_t flags, bool is_headless, SDL_Window **window,
                                struct error *error)
{
    struct device device = {0};
    if (!device_open(&device, place, flags, window, error))
        return NULL;
    struct gl *gl = memory_zeroed(1, sizeof *gl);
    gl->backend = (struct backend){"gpu",
                                   device.is_emulated,
                                   false,
                                   begin,
                                   open_sheet,
                                   close_sheet,
                                   draw,
                                   shade,
                                   end,
                                   present,
                                   capture,
                                   destroy,
                                   prepare_shaders,
                                   run_shader};
    gl->window = *window;
    gl->is_headless = is_headless;
    gl->device = device;
    gl->effects = (struct effects){&gl->device, &gl->uploads};
    gl->output_program = program_build_own(&gl->device, (const char *[]){"output", NULL});
    shapes_init(&gl->shapes);
    glDisable(GL_DITHER);
    SDL_GL_SetSwapInterval(!is_headless);
    return &gl->backend;
}
