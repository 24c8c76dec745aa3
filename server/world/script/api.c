/* The table itself, and what a script is told: its visitors, and luck. */
#include "server/world/script/api.h"

#include "server/world/art/noise.h"
#include "server/world/scoot.h"
#include "server/world/script/script.h"

static float check_length(lua_State *lua, int argument, double fallback)
{
    double number =
        isnan(fallback) ? luaL_checknumber(lua, argument) : luaL_optnumber(lua, argument, fallback);
    return number > -1e7 ? number < 1e7 ? (float)number : 1e7f : -1e7f;
}

static vec2 check_place(lua_State *lua)
{
    return (vec2){check_length(lua, 1, (double)NAN), check_length(lua, 2, (double)NAN)};
}

/* Those within that range, and perhaps a few more. The grid is built again only for a longer one. */
static void find_near(lua_State *lua, vec2 at, float range_px, struct neighbours *found)
{
    struct script *script = script_of(lua);
    const struct reaction *reaction = script->reaction;
    if (range_px > script->grid_range_px || script->grid_range_px == 0) {
        script->grid_range_px = greater(greater(range_px, 2 * script->grid_range_px), 1);
        grid_build(reaction->grid, rect_at(show_stage_rect(reaction->show), 1, 1), script->grid_range_px,
                   reaction->visitors);
    }
    grid_near_point(reaction->grid, at, found);
    sandbox_burn(lua, 4 + (int64_t)found->count);
}

void api_push_state(lua_State *lua, const char *name)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_PRELUDE);
    lua_getfield(lua, -1, "state");
    lua_getfield(lua, -1, name);
    luaL_checktype(lua, -1, LUA_TTABLE);
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

static int near(lua_State *lua)
{
    vec2 at = check_place(lua);
    float range_px = check_length(lua, 3, (double)NAN);
    struct neighbours found;
    find_near(lua, at, range_px, &found);
    if (found.count > 0)
        api_push_state(lua, "by_id");
    int by_id = lua_gettop(lua);
    lua_createtable(lua, (int)found.count, 0);
    for (size_t i = 0, count = 0; i < found.count; i++, lua_settop(lua, by_id + 1))
        if (vec2_distance(at, found.items[i]->position_px) < range_px &&
            lua_rawgeti(lua, by_id, found.items[i]->number) != LUA_TNIL)
            lua_rawseti(lua, -2, (lua_Integer)++count);
    return 1;
}

static int nearest(lua_State *lua)
{
    vec2 at = check_place(lua);
    float least_px = check_length(lua, 3, 1e7);
    const struct visitors *visitors = script_of(lua)->reaction->visitors;
    int64_t number = 0;
    sandbox_burn(lua, (int64_t)visitors->count);
    for (const struct visitor *v = visitors->items; v < visitors->items + visitors->count; v++) {
        float distance_px = vec2_distance(at, v->position_px);
        number = distance_px < least_px ? v->number : number;
        least_px = lesser(least_px, distance_px);
    }
    api_push_state(lua, "by_id");
    if (lua_rawgeti(lua, -1, number) == LUA_TNIL)
        return 1;
    lua_pushnumber(lua, (double)least_px);
    return 2;
}

static int scoot_force(lua_State *lua)
{
    vec2 at = check_place(lua);
    struct scoot_settings settings = {SCOOT_PUSH, check_length(lua, 3, 400), check_length(lua, 4, 200)};
    struct neighbours found;
    find_near(lua, at, settings.range_px, &found);
    vec2 sum = {0, 0};
    for (size_t i = 0; i < found.count; i++)
        sum = vec2_add(sum, scoot(vec2_sub(found.items[i]->position_px, at), scoot_strength(&settings),
                                  settings.range_px));
    lua_pushnumber(lua, (double)sum.x);
    lua_pushnumber(lua, (double)sum.y);
    return 2;
}

static int puppet(lua_State *lua)
{
    int number = (int)check_length(lua, 1, (double)NAN);
    luaL_argcheck(lua, number >= 1 && number <= MAX_PUPPETS, 1, "a puppet's number is from 1 to 64");
    struct script *script = script_of(lua);
    struct puppet *puppet = &script->puppets[number - 1];
    puppet->is_there = true;
    puppet->at_px = rect_clamp(show_stage_rect(script->reaction->show),
                               (vec2){check_length(lua, 2, (double)NAN), check_length(lua, 3, (double)NAN)});
    return 0;
}

static double unit_random(lua_State *lua)
{
    return (double)(random_next(&script_of(lua)->random) >> 11) * 0x1p-53;
}

static int random_number(lua_State *lua)
{
    if (lua_istable(lua, 1)) {
        lua_geti(lua, 1, 1 + (lua_Integer)(unit_random(lua) * (double)lua_rawlen(lua, 1)));
        return 1;
    }
    bool has_both = !lua_isnoneornil(lua, 2);
    double low = has_both ? luaL_checknumber(lua, 1) : 0;
    double high = luaL_optnumber(lua, 1 + has_both, 1);
    lua_pushnumber(lua, low + (high - low) * unit_random(lua));
    return 1;
}

static int math_random(lua_State *lua)
{
    if (lua_gettop(lua) == 0)
        return random_number(lua);
    lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, lua_gettop(lua) > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high, lua_gettop(lua), "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    uint64_t bits = random_next(&script_of(lua)->random);
    uint64_t chosen = (uint64_t)low + (span ? bits % span : bits);
    lua_pushinteger(lua, (lua_Integer)chosen);
    return 1;
}

static int math_randomseed(lua_State *lua)
{
    double seed = luaL_optnumber(lua, 1, 0);
    script_of(lua)->random.state = hash_bytes(0, &seed, sizeof seed);
    return 0;
}

/* It starts again now and then, so that the time can run for months and still move it. */
static float check_noise_place(lua_State *lua, int argument)
{
    double place = fmod(argument == 1 ? luaL_checknumber(lua, 1) : luaL_optnumber(lua, argument, 0), 16384);
    return isnan(place) ? 0 : (float)place;
}

/* Slices of flat noise, each blended into the next. */
static int noise(lua_State *lua)
{
    /* Gradient noise is nothing on its lattice, which is where whole numbers would fall. */
    vec2 at = {check_noise_place(lua, 1) + 0.37f, check_noise_place(lua, 2) + 0.61f};
    float depth = check_noise_place(lua, 3);
    float slice = floorf(depth);
    uint64_t seed = script_of(lua)->seed + (uint64_t)(int64_t)slice;
    float value = noise_at(seed, at, 2);
    if (depth > slice)
        value = lerp(value, noise_at(seed + 1, at, 2), smoothstep(0, 1, depth - slice));
    sandbox_burn(lua, 20);
    lua_pushnumber(lua, (double)clamp(0.5f + value, 0, 1));
    return 1;
}

static const struct api_entry CALLBACKS[] = {
    {"setup", "", "Yours to write. It is called once, after the file has run."},
    {"update", "dt:number", "Yours to write. It is called 60 times a second, and `dt` is always 1/60."},
    {"draw", "", "Yours to write. It is called after `update`, and draws the whole layer anew."},
    {"width", "=integer", "The stage's width, in pixels."},
    {"height", "=integer", "The stage's height."},
    {"region", "=Region", "The layer's `region`, for the script to keep within."},
    {"param",
     "name:string default:number|boolean|string least?:number most?:number help?:string "
     ">number|boolean|string",
     "Declares a parameter, which the show file, the console and controllers can set. A default such as "
     "`\"#f80\"` makes it a colour.",
     api_param},
    {"params", "=table<string,any>", "Each parameter's present value."},
    {0},
};

static const struct api_entry VISITORS[] = {
    {"visitors", "=Visitor[]",
     "Everybody on the stage. Each keeps one table, in which you may store your own things."},
    {"near", "x:number y:number range:number >Visitor[]", "The visitors within that range of a point.", near},
    {"nearest", "x:number y:number range?:number >Visitor? number?",
     "The nearest visitor and their distance, or nil.", nearest},
    {"scoot", "x:number y:number force?:number range?:number >number number",
     "The acceleration with which visitors push a point, as they push tiles (400, 200). A negative force "
     "pulls.",
     scoot_force},
    {"puppet", "number:integer x:number y:number",
     "Puts a visitor of your own, from 1 to 64, there for one tick. The scene's built-in layers feel it, and "
     "nothing counts it.",
     puppet},
    {0},
};

static const struct api_entry TIME[] = {
    {"on", "event:Event name:string|function action?:function >Handle",
     "Calls a function for each such event. A name between the two picks a zone, a layer, a scene or a "
     "trigger."},
    {"after", "seconds:number action:function >Handle", "Calls a function once, later."},
    {"every", "seconds:number action:function >Handle", "Calls a function again and again."},
    {"cancel", "handle:Handle?", "Ends what one of those three began."},
    {"time", ">number", "The seconds for which the script has run."},
    {0},
};

static const struct api_entry NUMBERS[] = {
    {"random", "a?:number|table b?:number >any",
     "A number up to 1, up to `a`, or from `a` to `b`; or a member of a list. It is seeded by the show.",
     random_number},
    {"noise", "x:number y?:number z?:number >number",
     "Smooth noise from 0 to 1, with features about 1 apart.", noise},
    {"ease", "t:number kind?:Easing >number", "Eases a share from 0 to 1."},
    {"lerp", "a:number b:number t:number >number",
     "The number that is the share `t` of the way from `a` to `b`."},
    {"clamp", "x:number least?:number most?:number >number", "Keeps a number within bounds (0, 1)."},
    {"remap", "x:number from_least:number from_most:number least:number most:number >number",
     "Takes a number from one range to another."},
    {"distance", "x1:number y1:number x2:number y2:number >number", "Between two points."},
    {"hsv", "hue:number saturation?:number value?:number alpha?:number >number number number number",
     "A colour for `color`, from numbers between 0 and 1."},
    {0},
};

const struct api_section API[] = {{"The script", CALLBACKS},
                                  {"Visitors", VISITORS},
                                  {"Drawing", API_DRAWING},
                                  {"Events and time", TIME},
                                  {"Actions", API_ACTIONS},
                                  {"Numbers", NUMBERS},
                                  {0}};

static const struct api_entry VISITOR[] = {
    {"id", "=integer", "A number that nobody else ever has."},
    {"x", "=number", "In pixels from the left."},
    {"y", "=number", "In pixels from the top."},
    {"vx", "=number", "In pixels a second."},
    {"vy", "=number", "In pixels a second."},
    {"age", "=number", "Seconds on the stage."},
    {"zones", "=table<string,true>", "True for the name of each zone that they are in."},
    {"outline", "=Point[]?", "The outline of their [body](sensors.md#bodies), if they have one."},
    {"joints", "=table<string,Point>?",
     "Those of their skeleton that are seen, by names such as `left_wrist`."},
    {"ghost", "=boolean", "True for one of an idle show, who sets off no event."},
    {0},
};

static const struct api_entry POINT[] = {
    {"x", "=number", "In pixels."},
    {"y", "=number", "In pixels."},
    {"width", "=number?", "Multiplies the width of a `path` there."},
    {"alpha", "=number?", "Multiplies the opacity there."},
    {0},
};

static const struct api_entry REGION[] = {{"x", "=number", "Its left edge."},
                                          {"y", "=number", "Its top edge."},
                                          {"width", "=number", "In pixels."},
                                          {"height", "=number", "In pixels."},
                                          {0}};

const struct api_section API_CLASSES[] = {{"Visitor", VISITOR}, {"Point", POINT}, {"Region", REGION}, {0}};

int api_open(lua_State *lua)
{
    luaL_setfuncs(lua, (luaL_Reg[]){{"listen", api_listen}, {"blame", api_blame}, {0}}, 0);
    luaL_setfuncs(
        lua, (const luaL_Reg[]){{"math_random", math_random}, {"math_randomseed", math_randomseed}, {0}}, 0);
    for (const struct api_section *section = API; section->title; section++)
        for (const struct api_entry *entry = section->entries; entry->name; entry++)
            if (entry->function)
                lua_register(lua, entry->name, entry->function);
    return 0;
}
