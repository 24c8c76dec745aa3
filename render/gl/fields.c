#include "render/gl/fields.h"

#include "render/gl/shapes.h"
#include "render/media/terrain.h"

#include <stdlib.h>

static void upload_terrain(struct fields *fields, const struct drawing *drawing)
{
    struct terrain terrain = terrain_make(&drawing->batch->style, drawing->motion, drawing->lag);
    if (!fields->terrain)
        fields->terrain = texture_create();
    glBindTexture(GL_TEXTURE_2D, fields->terrain);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, terrain.width, terrain.height, 0, GL_RGBA, GL_FLOAT,
                 terrain.grounds);
    free(terrain.grounds);
}

void fields_draw(struct fields *fields, struct effects *effects, const struct target *sheet,
                 const struct drawing *drawing)
{
    const struct style *style = &drawing->batch->style;
    bool bends = style->relief.bend_px != 0;
    if (bends) {
        target_use(&fields->behind, effects->device, sheet->size, sheet->format);
        glDisable(GL_BLEND);
        effects_copy(effects, sheet, (struct rect){0, 0, sheet->size.x, sheet->size.y}, 1, BRIGHTEST);
        target_resume(sheet);
    }
    upload_terrain(fields, drawing);
    if (!fields->program)
        fields->program = program_build_own(effects->device, (const char *[]){"field", NULL});
    GLuint program = fields->program;
    struct rect place = target_share(sheet, lens_place_rect(&drawing->lens, style->picture));
    int unit = 1;
    glUseProgram(program);
    program_sample(program, "terrain", fields->terrain, &unit);
    program_sample(program, "behind", bends ? fields->behind.texture : fields->terrain, &unit);
    program_set_ramp(program, &style->ramp);
    glUniform4f(uniform(program, "place"), place.x, place.y, place.width, place.height);
    glUniform2f(uniform(program, "per_px"), drawing->lens.zoom / sheet->size.x,
                -drawing->lens.zoom / sheet->size.y);
    glUniform1i(uniform(program, "bends"), bends);
    glUniform1i(uniform(program, "is_added"), style->blend == BLEND_ADD);
    blend_as(bends ? BLEND_NORMAL : style->blend, false);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}
