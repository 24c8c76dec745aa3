/* One script in the engine, and on Debian's own shared Lua with nothing round it. */
#include "proto/os/clock.h"
#include "tools/bench/bench.h"

#include <dlfcn.h>
#include <lauxlib.h>
#include <lualib.h>

enum { PEOPLE = 40, OBJECTS = 2000, ROUNDS = 300 };

static const char SOURCE[] = "local things = {}\n"
                             "for i = 0, 1999 do\n"
                             "  local x, y = 19 + i % 50 * 38, 13 + i // 50 * 27\n"
                             "  things[i + 1] = {x = x, y = y, home_x = x, home_y = y, vx = 0, vy = 0}\n"
                             "end\n"
                             "local function by_all_pairs(x, y)\n"
                             "  local ax, ay, all = 0, 0, visitors\n"
                             "  for i = 1, #all do\n"
                             "    local dx, dy = x - all[i].x, y - all[i].y\n"
                             "    local square = dx * dx + dy * dy\n"
                             "    if square < 14400 then\n"
                             "      local gap = math.sqrt(square) + 1\n"
                             "      local push = 900 * (1 - gap / 121) / gap\n"
                             "      ax, ay = ax + dx * push, ay + dy * push\n"
                             "    end\n"
                             "  end\n"
                             "  return ax, ay\n"
                             "end\n"
                             "function update(dt)\n"
                             "  local force = params and params.grid and scoot or by_all_pairs\n"
                             "  for _, t in ipairs(things) do\n"
                             "    local ax, ay = force(t.x, t.y, 125, 120)\n"
                             "    t.vx = t.vx + (ax + 20 * (t.home_x - t.x) - 4 * t.vx) * dt\n"
                             "    t.vy = t.vy + (ay + 20 * (t.home_y - t.y) - 4 * t.vy) * dt\n"
                             "    t.x, t.y = t.x + t.vx * dt, t.y + t.vy * dt\n"
                             "  end\n"
                             "end\n"
                             "function draw() for _, t in ipairs(things) do circle(t.x, t.y, 5) end end\n"
                             "if param then param('grid', false) end\n";

static const char BARE_TICK[] =
    "visitors = {}\n"
    "function tick()\n"
    "  for i = 1, 40 do visitors[i] = visitors[i] or {} visitors[i].x, visitors[i].y = where(i) end\n"
    "  update(1 / 60) draw()\n"
    "end";

static struct stage stage, with_grid;
static void *library;
static vec2 drawn[OBJECTS];
static size_t drawn_count;
static __typeof__(lua_tonumberx) *to_number;

/* Ours, of the same names, are linked in. */
#define BARE(name) ((__typeof__(name) *)(uintptr_t)dlsym(library, #name)) // NOLINT(performance-no-int-to-ptr)

static int bare_circle(lua_State *lua)
{
    drawn[drawn_count++] = (vec2){(float)to_number(lua, 1, NULL), (float)to_number(lua, 2, NULL)};
    return 0;
}

static int bare_where(lua_State *lua)
{
    vec2 at = stage.visitors.items[(int)to_number(lua, 1, NULL) - 1].position_px;
    BARE(lua_pushnumber)(lua, (double)at.x);
    BARE(lua_pushnumber)(lua, (double)at.y);
    return 2;
}

static lua_State *open_bare(void)
{
    library = dlopen("liblua5.4.so.0", RTLD_NOW);
    must_agree(library != NULL, "liblua5.4.so.0");
    to_number = BARE(lua_tonumberx);
    lua_State *lua = BARE(luaL_newstate)();
    BARE(luaL_openlibs)(lua);
    BARE(lua_getglobal)(lua, LUA_GNAME);
    BARE(luaL_setfuncs)(lua, (const luaL_Reg[]){{"circle", bare_circle}, {"where", bare_where}, {0}}, 0);
    for (int i = 0; i < 2; i++) {
        BARE(luaL_loadstring)(lua, i ? BARE_TICK : SOURCE);
        BARE(lua_callk)(lua, 0, 0, 0, NULL);
    }
    return lua;
}

static void tick_bare(void *lua)
{
    drawn_count = 0;
    BARE(lua_getglobal)(lua, "tick");
    BARE(lua_callk)(lua, 0, 0, 0, NULL);
}

static void tick_ours(void *context)
{
    struct stage *own = context;
    stage_step(own);
    world_react(&own->engine->world,
                (struct reaction){.visitors = &own->visitors, .watch = {clock_thread_us, LENIENCY_OFFLINE}});
}

static void move_people(void *context)
{
    stage_move_people(&stage);
    stage_move_people(&with_grid);
}

void bench_script(void)
{
    stage_file = SOURCE;
    stage_open(&stage, PEOPLE, "<script file='bench.lua'/>");
    stage_open(&with_grid, PEOPLE, "<script file='bench.lua' grid='yes'/>");
    lua_State *bare = open_bare();
    struct contender contenders[] = {{tick_bare, bare}, {tick_ours, &stage}, {tick_ours, &with_grid}};
    race(contenders, COUNT_OF(contenders), ROUNDS, move_people, NULL);
    const struct points *ours = &world_scene(&stage.engine->world)->sheet.batches->points;
    for (size_t i = 0; i < OBJECTS; i++)
        must_agree(ours->count == OBJECTS && ours->x[i] == drawn[i].x && ours->y[i] == drawn[i].y,
                   "the script");
    report("a script of 2,000 objects: against bare Lua", contenders[1].median_ns / contenders[0].median_ns,
           "x the time", AT_MOST, 2);
    report("the same with scoot(), against that on bare Lua",
           contenders[2].median_ns / contenders[0].median_ns, "x the time", NO_TARGET, 0);
    BARE(lua_close)(bare);
    stage_close(&stage);
    stage_close(&with_grid);
}
