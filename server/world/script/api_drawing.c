/* A script's shapes, as the stream's. One with a number that is not finite is left out. */
#include "server/world/script/api.h"

#include "proto/base/maths.h"
#include "proto/base/text.h"
#include "server/world/script/insides.h"
#include "server/world/script/script.h"

#include <string.h>

enum { FUEL_PER_POINT = 4, MAX_SPRITE_FRAMES = 1024, LEAST_TYPE_PX = 32, MOST_TYPE_PX = 512 };

static const float FARTHEST_PX = 1e5f;

static inline float tamed(double number)
{
    return fabs(number) < (double)FARTHEST_PX ? (float)number
           : isfinite(number)                 ? copysignf(FARTHEST_PX, (float)(number > 0) - 0.5f)
                                              : NAN;
}

static inline float number_at(lua_State *lua, int argument)
{
    int is_number;
    double number = lua_tonumberx(lua, argument, &is_number);
    return tamed(is_number ? number : luaL_checknumber(lua, argument));
}

static float optional_at(lua_State *lua, int argument, float fallback)
{
    return lua_isnoneornil(lua, argument) ? fallback : number_at(lua, argument);
}

static float turns_at(lua_State *lua, int argument)
{
    double turns = luaL_optnumber(lua, argument, 0) / (2 * M_PI);
    return (float)(turns - floor(turns));
}

static inline struct dab dab_at(const struct pen *pen, vec2 at, float size)
{
    return (struct dab){vec2_add(pen->origin, vec2_turn(at, pen->axis)), fabsf(size * pen->scale),
                        .color = pen->color};
}

static inline bool is_sound(const struct dab *dab)
{
    return isfinite(dab->at.x + dab->at.y + dab->size + dab->angle + dab->color.a);
}

static struct pile *pile_for(lua_State *lua, struct kind kind, size_t points)
{
    struct script *script = script_of(lua);
    kind.blend = script->pen.blend;
    sandbox_burn(lua, FUEL_PER_POINT * (int64_t)points);
    struct pile *pile = slate_pile(&script->slate, &kind, insides_call_site(lua), points);
    if (script->slate.points > SLATE_POINTS)
        luaL_error(lua, "a tick can draw at most %d points, of which a ring takes 100", SLATE_POINTS);
    if (!pile)
        luaL_error(lua,
                   "a tick can draw only so many different texts, pictures and kinds of shape: from %d to %d",
                   SLATE_BATCHES / 2, SLATE_BATCHES);
    return pile;
}

static struct pile *put(lua_State *lua, struct kind kind, const struct dab *dabs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!is_sound(&dabs[i]))
            return NULL;
    struct pile *pile = pile_for(lua, kind, count);
    for (size_t i = 0; i < count; i++)
        slate_put(&script_of(lua)->slate, pile, &dabs[i]);
    return pile;
}

static float share_at(lua_State *lua, int argument, float fallback)
{
    float share = optional_at(lua, argument, fallback);
    /* A sum may overshoot, but a large whole number was meant as one of 255. */
    luaL_argcheck(lua, !(share >= 16) || !lua_isinteger(lua, argument), argument,
                  "it runs from 0 to 1, not to 255");
    return share > 0 ? lesser(share, 1) : 0;
}

static struct color check_color(lua_State *lua, int argument)
{
    struct color color;
    size_t length;
    const char *text = luaL_checklstring(lua, argument, &length);
    luaL_argcheck(lua, color_parse(text, length, &color), argument, "a colour is #rgb, #rrggbb or #rrggbbaa");
    return color;
}

static int color(lua_State *lua)
{
    struct color *color = &script_of(lua)->pen.color;
    luaL_argexpected(lua, lua_isstring(lua, 1), 1, "a number or a text");
    if (lua_type(lua, 1) == LUA_TSTRING)
        *color = color_fade(check_color(lua, 1), share_at(lua, 2, 1));
    else if (lua_gettop(lua) < 3)
        *color = (struct color){share_at(lua, 1, 1), share_at(lua, 1, 1), share_at(lua, 1, 1),
                                share_at(lua, 2, 1)};
    else
        *color = (struct color){share_at(lua, 1, 1), share_at(lua, 2, 1), share_at(lua, 3, 1),
                                share_at(lua, 4, 1)};
    return 0;
}

static int mix(lua_State *lua)
{
    struct color color = color_fade(
        color_mix(check_color(lua, 1), check_color(lua, 2), share_at(lua, 3, 0.5f)), share_at(lua, 4, 1));
    const float channels[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        lua_pushnumber(lua, (double)channels[i]);
    return COUNT_OF(channels);
}

static int blend(lua_State *lua)
{
    script_of(lua)->pen.blend =
        (enum blend)luaL_checkoption(lua, 1, "normal", (const char *[]){"normal", "add", NULL});
    return 0;
}

static int origin(lua_State *lua)
{
    struct pen *pen = &script_of(lua)->pen;
    pen->origin = (vec2){optional_at(lua, 1, 0), optional_at(lua, 2, 0)};
    pen->turns = turns_at(lua, 3);
    pen->scale = optional_at(lua, 4, 1);
    pen->axis = vec2_scale(maths_direction((double)pen->turns), pen->scale);
    return 0;
}

static int front(lua_State *lua)
{
    slate_raise(&script_of(lua)->slate);
    sandbox_burn(lua, 50);
    return 0;
}

static int stamp(lua_State *lua, enum brush brush)
{
    struct dab dab = dab_at(&script_of(lua)->pen, (vec2){number_at(lua, 1), number_at(lua, 2)},
                            2 * greater(0, number_at(lua, 3)));
    put(lua, (struct kind){SHAPE_SPRITES, brush}, &dab, 1);
    return 0;
}

static int circle(lua_State *lua)
{
    return stamp(lua, BRUSH_DISC);
}

static int glow(lua_State *lua)
{
    return stamp(lua, BRUSH_GLOW);
}

static int panel(lua_State *lua, enum brush brush, vec2 centre, vec2 half)
{
    const struct pen *pen = &script_of(lua)->pen;
    vec2 axis = maths_direction((double)turns_at(lua, 5));
    const struct dab dabs[] = {dab_at(pen, centre, 0), dab_at(pen, vec2_add_scaled(centre, axis, half.x), 0),
                               dab_at(pen, vec2_add_scaled(centre, vec2_perpendicular(axis), half.y), 0)};
    put(lua, (struct kind){SHAPE_PANELS, brush}, dabs, COUNT_OF(dabs));
    return 0;
}

static int rect(lua_State *lua)
{
    vec2 half = {number_at(lua, 3) / 2, number_at(lua, 4) / 2};
    return panel(lua, BRUSH_SQUARE, (vec2){number_at(lua, 1) + half.x, number_at(lua, 2) + half.y}, half);
}

static int ellipse(lua_State *lua)
{
    return panel(lua, BRUSH_DISC, (vec2){number_at(lua, 1), number_at(lua, 2)},
                 (vec2){number_at(lua, 3), number_at(lua, 4)});
}

static bool is_corner(const struct dab *dabs, size_t count, size_t i)
{
    if (i == 0 || i + 1 == count)
        return false;
    vec2 in = vec2_sub(dabs[i].at, dabs[i - 1].at);
    vec2 out = vec2_sub(dabs[i + 1].at, dabs[i].at);
    return fabsf(vec2_cross(in, out)) > 0.5f * vec2_dot(in, out);
}

/* Unseen points at its ends lead to the lines before and after. A corner comes twice, so that each side keeps
 * its width; and a line that is closed goes on a little. */
static int put_line(lua_State *lua, const struct dab *dabs, size_t count)
{
    struct slate *slate = &script_of(lua)->slate;
    struct dab last = dabs[count - 1];
    bool is_closed = count > 2 && vec2_distance(dabs->at, last.at) < 0.1f;
    size_t total = count + 2 + is_closed;
    for (size_t i = 0; i < count; i++) {
        if (!is_sound(&dabs[i]))
            return 0;
        total += is_corner(dabs, count, i);
    }
    struct pile *pile = pile_for(lua, (struct kind){SHAPE_STRIPS, BRUSH_SQUARE}, total + is_closed);
    slate_put(slate, pile, &(struct dab){dabs->at});
    for (size_t i = 0; i < count; i++)
        for (int again = is_corner(dabs, count, i); again >= 0; again--)
            slate_put(slate, pile, &dabs[i]);
    for (int i = 0; i < 2 && is_closed; i++) {
        last.at = vec2_add_scaled(dabs->at, vec2_limit(vec2_sub(dabs[1].at, dabs->at), 2), (float)i);
        slate_put(slate, pile, &last);
    }
    slate_put(slate, pile, &(struct dab){last.at});
    return 0;
}

static int line(lua_State *lua)
{
    const struct pen *pen = &script_of(lua)->pen;
    float width = optional_at(lua, 5, 2);
    struct dab dabs[] = {dab_at(pen, (vec2){number_at(lua, 1), number_at(lua, 2)}, width),
                         dab_at(pen, (vec2){number_at(lua, 3), number_at(lua, 4)}, width)};
    return put_line(lua, dabs, 2);
}

static int ring(lua_State *lua)
{
    enum { PIECES = 96 };
    struct dab dabs[PIECES + 1];
    vec2 centre = {number_at(lua, 1), number_at(lua, 2)};
    float radius = number_at(lua, 3);
    float width = optional_at(lua, 4, 2);
    vec2 spoke = {0, -radius};
    vec2 axis = maths_direction((double)share_at(lua, 5, 1) / PIECES);
    for (size_t i = 0; i <= PIECES; i++, spoke = vec2_turn(spoke, axis))
        dabs[i] = dab_at(&script_of(lua)->pen, vec2_add(centre, spoke), width);
    return put_line(lua, dabs, PIECES + 1);
}

static float field_of(lua_State *lua, const char *name, float fallback)
{
    bool is_given = lua_getfield(lua, -1, name) != LUA_TNIL;
    if (!lua_isnumber(lua, -1) && (is_given || isnan(fallback)))
        luaL_error(lua, "a point's %s is not a number", name);
    float number = is_given ? tamed(lua_tonumber(lua, -1)) : fallback;
    lua_pop(lua, 1);
    return number;
}

/* From a list of tables or of numbers. Lua owns what is returned. */
static struct dab *check_points(lua_State *lua, float width, size_t *count)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    bool is_flat = lua_rawgeti(lua, 1, 1) == LUA_TNUMBER;
    *count = smaller(lua_rawlen(lua, 1) / (is_flat ? 2 : 1), SLATE_POINTS);
    sandbox_burn(lua, FUEL_PER_POINT * (int64_t)*count);
    struct dab *dabs = lua_newuserdatauv(lua, *count * sizeof *dabs, 0);
    const struct pen *pen = &script_of(lua)->pen;
    for (lua_Integer i = 1; i <= (lua_Integer)*count; i++, lua_pop(lua, 1 + is_flat)) {
        if (is_flat) {
            luaL_argcheck(lua,
                          lua_rawgeti(lua, 1, 2 * i - 1) == LUA_TNUMBER &&
                              lua_rawgeti(lua, 1, 2 * i) == LUA_TNUMBER,
                          1, "a list of numbers was expected");
            dabs[i - 1] = dab_at(pen, (vec2){number_at(lua, -2), number_at(lua, -1)}, width);
            continue;
        }
        luaL_argcheck(lua, lua_rawgeti(lua, 1, i) == LUA_TTABLE, 1, "a list of points was expected");
        vec2 at = {field_of(lua, "x", NAN), field_of(lua, "y", NAN)};
        dabs[i - 1] = dab_at(pen, at, width * field_of(lua, "width", 1));
        dabs[i - 1].color.a *= clamp(field_of(lua, "alpha", 1), 0, 1);
    }
    return dabs;
}

static int path(lua_State *lua)
{
    size_t count;
    struct dab *dabs = check_points(lua, optional_at(lua, 2, 2), &count);
    return count >= 2 ? put_line(lua, dabs, count) : 0;
}

/* Its two sides run from the first corner to the opposite one. A few sizes serve all, so that they share
 * batches. */
static void put_convex(lua_State *lua, const struct dab *corners, size_t count)
{
    struct dab sides[MAX_POLYGON_POINTS];
    size_t run = 4;
    while (run < count)
        run *= 2;
    for (size_t i = 0; i < run / 2; i++) {
        sides[i] = corners[smaller(i, (count - 1) / 2)];
        sides[run / 2 + i] = corners[count - 1 - smaller(i, (count - 1) / 2)];
    }
    put(lua, (struct kind){SHAPE_FILLS, BRUSH_SQUARE, .run = (uint32_t)run}, sides, run);
}

static int polygon(lua_State *lua)
{
    size_t count;
    const struct dab *corners = check_points(lua, 0, &count);
    luaL_argcheck(lua, count <= MAX_POLYGON_POINTS, 1, "a polygon has at most 128 corners");
    vec2 points[MAX_POLYGON_POINTS];
    for (size_t i = 0; i < count; i++)
        points[i] = corners[i].at;
    if (count >= 3 && polygon_is_convex((struct polygon){points, count})) {
        put_convex(lua, corners, count);
        return 0;
    }
    sandbox_burn(lua, (int64_t)(count * count * count / 16));
    uint8_t triangles[MAX_POLYGON_POINTS][3];
    for (size_t i = 0, end = polygon_triangulate((struct polygon){points, count}, triangles); i < end; i++)
        put_convex(
            lua, (struct dab[]){corners[triangles[i][0]], corners[triangles[i][1]], corners[triangles[i][2]]},
            3);
    return 0;
}

static int sprite(lua_State *lua)
{
    struct script *script = script_of(lua);
    size_t file = api_check_file(lua, 1);
    const struct asset *asset = script->settings->program.files[file - 1];
    bool is_film = asset->image.encoding == IMAGE_FILM && !image_is_sound(&asset->image);
    luaL_argcheck(lua, asset->preview.pixels || is_film, 1, "this is not a picture");
    lua_Integer frames = luaL_optinteger(lua, 7, 1);
    luaL_argcheck(lua, frames >= 1 && frames <= MAX_SPRITE_FRAMES, 7, "a sprite has from 1 to 1024 frames");
    float natural_px = is_film ? 100 : image_proportions(&asset->image).x / (float)frames;
    struct dab dab =
        dab_at(&script->pen, (vec2){number_at(lua, 2), number_at(lua, 3)}, optional_at(lua, 4, natural_px));
    double frame = fmod(floor(luaL_optnumber(lua, 6, 1)) - 1, (double)frames);
    dab.angle = turns_at(lua, 5) + script->pen.turns;
    dab.frame = frame < 0 ? (float)frame + (float)frames : frame > 0 ? (float)frame : 0;
    put(lua, (struct kind){SHAPE_SPRITES, BRUSH_IMAGE, .picture = (uint32_t)file, (uint32_t)frames}, &dab, 1);
    return 0;
}

static int font(lua_State *lua)
{
    struct script *script = script_of(lua);
    const char *name = luaL_optstring(lua, 1, "Sans");
    script->pen.font_id =
        wording_names_file(name) ? script->settings->program.files[api_check_file(lua, 1) - 1]->image.id : 0;
    luaL_argcheck(lua, strlen(name) < sizeof script->pen.font, 1, "this name is too long");
    text_copy(script->pen.font, sizeof script->pen.font, name);
    return 0;
}

static int text(lua_State *lua)
{
    const struct script *script = script_of(lua);
    const struct pen *pen = &script->pen;
    struct dab dab = dab_at(pen, (vec2){number_at(lua, 2), number_at(lua, 3)}, optional_at(lua, 4, 48));
    struct words words = {
        .font_id = pen->font_id,
        LEAST_TYPE_PX,
        (enum align)luaL_checkoption(lua, 5, "center", (const char *[]){"left", "center", "right", NULL})};
    const char *given = luaL_tolstring(lua, 1, NULL);
    luaL_argcheck(lua, strlen(given) <= MAX_DRAWN_TEXT, 1, "a text has at most 400 bytes");
    memcpy(words.text, given, strlen(given));
    memcpy(words.font, pen->font, strlen(pen->font));
    text_make_prose(words.text);
    /* Sharp on an output that is larger than the stage, and not set again for each size that it grows
     * through. */
    while ((float)words.size_px < 1.4f * dab.size && words.size_px < MOST_TYPE_PX)
        words.size_px *= 2;
    dab.angle = pen->turns;
    sandbox_burn(lua, 50);
    uint64_t hash =
        hash_bytes(hash_bytes((uint64_t)words.size_px << 2 | words.align, words.text, strlen(words.text)),
                   words.font, strlen(words.font));
    struct pile *pile = words.text[0]
                            ? put(lua, (struct kind){SHAPE_SPRITES, BRUSH_IMAGE, .words = hash | 1}, &dab, 1)
                            : NULL;
    if (pile)
        pile->words = words;
    return 0;
}

#define POINTS "points:number[]|Point[]"

const struct api_entry API_DRAWING[] = {
    {"color", "red:number|string green?:number blue?:number alpha?:number",
     "The colour of what follows: numbers from 0 to 1, or `\"#ff8000\"` and an alpha, or a grey and an "
     "alpha. Each tick starts in white.",
     color},
    {"mix", "a:string b:string t:number alpha?:number >number number number number",
     "A colour for `color`, between two others.", mix},
    {"blend", "mode:\"normal\"|\"add\"", "With `\"add\"`, what follows only brightens, as light does.",
     blend},
    {"circle", "x:number y:number radius:number", "A disc.", circle},
    {"glow", "x:number y:number radius:number", "A soft light.", glow},
    {"ring", "x:number y:number radius:number width?:number share?:number",
     "A circle's outline, or a share of it, clockwise from the top.", ring},
    {"ellipse", "x:number y:number x_radius:number y_radius:number angle?:number",
     "Angles are in radians, clockwise.", ellipse},
    {"rect", "x:number y:number width:number height:number angle?:number",
     "From its top left corner, and turned about its middle.", rect},
    {"line", "x1:number y1:number x2:number y2:number width?:number", "2 pixels wide, unless you say.", line},
    {"path", POINTS " width?:number",
     "A line through a list of x, y, x, y; or of tables with `x` and `y`, whose own `width` and `alpha` "
     "multiply the line's.",
     path},
    {"polygon", POINTS, "A filled shape with up to 128 corners, from the same kinds of list.", polygon},
    {"sprite", "file:string x:number y:number width?:number angle?:number frame?:number frames?:integer",
     "A picture, centred there and tinted by the colour. It may have several frames side by side, counted "
     "from 1 and round again.",
     sprite},
    {"text", "words:any x:number y:number size?:number align?:\"left\"|\"center\"|\"right\"",
     "Words, centred there unless you say (48).", text},
    {"font", "name?:string", "The font of what follows: a name, or a file.", font},
    {"origin", "x?:number y?:number angle?:number scale?:number",
     "Moves, turns and scales what follows. `origin()` ends that.", origin},
    {"front", "", "What follows lies on top of all so far, even if its line has drawn before.", front},
    {0},
};
