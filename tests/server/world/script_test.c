#include "tests/support/rig.h"

#include "server/driver/words.h"
#include "server/record/journal.h"
#include "server/web/status.h"

#define ROOM                                                                                    \
    "<stage width='400' height='200'/><nodes smoothing='0'/><source timeout='off' jump='off'/>" \
    "<variable name='n'/><zone name='spot' points='200,0 400,0 400,200 200,200' dwell='0.5'/>"
#define SHOW ROOM "<scene name='a'><script file='p.lua'/></scene><scene name='b'/>"

static struct rig *start(const char *source)
{
    rig_file("p.lua", source);
    return rig_start(SHOW);
}

static struct script_view view_of(const struct rig *rig)
{
    struct script_view view;
    assert_true(engine_script(rig->engine, 0, &view));
    return view;
}

/* What it prints in so many ticks, without the places, and with a ; after each line. */
static const char *printed_in(struct rig *rig, int ticks)
{
    static char all[4096];
    all[0] = '\0';
    while (ticks-- > 0) {
        rig_tick(rig, 1);
        assert_string_equal(view_of(rig).problem, "");
        for (const char *line = view_of(rig).printed; *line; line = strchr(line, '\n') + 1) {
            line = strchr(line, ' ') + 1;
            snprintf(all + strlen(all), sizeof all - strlen(all), "%.*s;", (int)strcspn(line, "\n"), line);
        }
    }
    return all;
}

static struct rig *restored(struct rig *rig, const char *show)
{
    struct buffer snapshot = {0};
    engine_save(rig->engine, &snapshot);
    rig = rig_start("%s", show);
    assert_int_equal(engine_restore(rig->engine, reader_over(snapshot.data, snapshot.size)), RESTORED);
    buffer_free(&snapshot);
    return rig;
}

static void each_way_in_which_lua_differs_between_runs_is_mended(void **state)
{
    static const char *const cases[][2] = {
        {"local a, b = {}, {} local s = '' for k, v in pairs{z = 4, [b] = 7, [2.5] = 2, ab = 3, [a] = 6, "
         "[true] = 5, 1} do s = s .. v end print(s)",
         "1234567;"},
        {"local t, s = {c = 1, a = 1, b = 1}, '' for k in next, t do s = s .. k t[k] = nil end print(s, "
         "next(t))",
         "abc nil;"},
        {"local a, b = {1, 2, 3, 4, 5, 6, 7, 8}, {[1] = 1, [8] = 8} for i = 2, 7 do a[i] = nil end print(#a "
         "== #b, #{1, 2, 3})",
         "true 3;"},
        {"local t = {'bb', 'a', 'aa', 'b'} table.sort(t, function(x, y) return #x < #y end) "
         "print(table.concat(t, ' '))",
         "a b bb aa;"},
        {"print(tostring({}):match('0x1%x%x%x%x$') ~= nil)", "true;"},
        {"print(0 / 0, -(0 / 0) .. '', ('%f'):format(0 / 0), ('%f'):format(-(0 / 0)))", "nan nan nan nan;"},
        {"local x = 3 print(x ^ 3, 2 ^ -x, ('%.12f %.12f %.12f'):format(math.sin(1), math.exp(1), "
         "math.log(10)), math.log(8, 2))",
         "27.0 0.125 0.841470984808 2.718281828459 2.302585092994 3.0;"},
        {"local w = setmetatable({{}}, {__mode = 'v'}) setmetatable({}, {__gc = function() w = nil end}) for "
         "_ = 1, 200000 do local _ = {} end print(#w)",
         "1;"},
        {"print(os, io, debug, load, dofile, string.dump, package)", "nil nil nil nil nil nil nil;"},
        {"local s = '' for a, b in ('x=1, y=2'):gmatch('(%w)=(%d)') do s = s .. b .. a end print(s, "
         "('f(a(b))c'):match('%b()'), ('a b'):gsub('%w*', '-'))",
         "1x2y (a(b)) - - 2;"},
        {"print(xpcall(error, function(e) return e .. '!' end, 'no', 0))", "false no!;"},
        {"print(ease(0.25), lerp(2, 4, 0.5), remap(5, 0, 10, 1, 3), distance(0, 0, 3, 4), hsv(0.5))",
         "0.15625 3.0 2.0 5.0 0 1.0 1.0 1;"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(printed_in(start(cases[i][0]), 1), cases[i][1]);
}

static const char BUSY[] =
    "local Thing = require 'lib.thing' local things, seen, deep = {}, {}, nil\n"
    "local function pair() local n = 0 return function() n = n + 1 end, function() return n end end\n"
    "local bump, read = pair() local words = ('a b c '):rep(99):gmatch('%a') local sin = math.sin\n"
    "for _ = 1, 20000 do deep = {deep} end function string.twice(s) return s .. s end\n"
    "every(0.1, function() local t = Thing.new(random(width)) things[t] = true after(0.7, function() "
    "things[t] = nil bump() end) end)\n"
    "on('enter', function(v) seen[v] = words():twice() end)\n"
    "function draw() local y = 0 for t in pairs(things) do y = y + 9 circle(t:move(), y + sin(time()), "
    "read() + #tostring(t)) end\n"
    "  for v, name in pairs(seen) do text(name .. words(), v.x, v.y + noise(v.age)) seen[v] = v.age < 0.4 "
    "and name or nil end end";

static void state_anywhere_outlasts_a_snapshot(void **state)
{
    rig_file("lib/thing.lua",
             "local T = {} T.__index = T function T.new(x) local t = setmetatable({x = x}, T) t.me = t "
             "return t end "
             "function T:move() self.me.x = self.x + math.random(3) return self.x end return T");
    uint64_t hashes[2][9];
    for (int restores = 0; restores < 2; restores++) {
        struct rig *rig = start(BUSY);
        for (int i = 0; i < 9; i++) {
            assert_true(rig_osc(rig, "/scoot/node", "iff", i, 0.1 * i, 0.5));
            printed_in(rig, 13);
            rig = restores ? restored(rig, SHOW) : rig;
            hashes[restores][i] = engine_hash(rig->engine);
        }
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

static void a_script_that_runs_away_is_stopped_and_named(void **state)
{
    static const char *const cases[][2] = {
        {"\nfunction update() local t t.x = 1 end", "p.lua:2: attempt to index a nil value (local 't')"},
        {"\n\nfunction draw() circle(1) end", "p.lua:3: bad argument #"},
        {"function update() while true do pcall(function() while true do end end) end end",
         "p.lua:1: it does too much"},
        {"function update() xpcall(error, function() while true do end end) end", "too much"},
        {"function update() local function f() return f() + 1 end f() end",
         "p.lua:1: its functions call each other"},
        {"function update() ('a'):rep(99):find(('a*'):rep(30) .. 'b') end", "too much"},
        {"function update() local _ = (''):rep(1e13) end", "too much"},
        {"function update() table.move({}, 1, 1e15, 2) end", "too much"},
        {"function update() local s = 'x' while true do s = s .. s end end", "64 KiB"},
        {"local t = {} function update() for _ = 1, 9000 do t[#t + 1] = ('x'):rep(400) end end", "32 MiB"},
        {"function draw() for i = 1, 70000 do circle(i, 0, 1) end end", "at most 65536 points"},
        {"local actors = {{}, {}}\nfunction update() actors[2].brain = coroutine.create(print) end",
         "p.lua:2: actors[2].brain cannot be saved"},
        {"function update() go('x') end", "p.lua:1: the show has no scene \"x\""},
        {"on('enter', 'spit', print)", "the nearest is \"spot\""},
        {"local l = ('word '):rep(4000) while true do l:upper() end", "too much"},
        {"function draw() color(255, 128, 0) end", "from 0 to 1, not to 255"},
        {"function draw() sprite('\1' .. '.png', 0, 0) end local _ = '\0010 9 99999999 99999999.png'",
         "is not at hand"},
        {"draw = {}", "draw is not a function"},
        {"require 'none'", "p.lua:1: there is no none.lua"},
        {"function update() error({}) end", "p.lua:1: it raised"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct rig *rig = start(cases[i][0]);
        for (int tick = 0; tick < 30 && !view_of(rig).is_stopped; tick++)
            rig_tick(rig, 1);
        assert_contains(view_of(rig).problem, cases[i][1]);
        assert_int_equal(view_of(rig).bytes, 0);
    }
    rig_file("p.lua", "\nif then");
    assert_contains(refusal_of(SHOW), "p.lua:2: unexpected symbol");
    rig_file("p.lua", "sprite('none.png', 0, 0)");
    assert_contains(refusal_of(SHOW), "p.lua:1: ");
}

static void it_is_started_afresh_less_and_less_often_and_a_failed_tick_does_nothing(void **state)
{
    struct rig *rig = start("function update() add('n') circle(1, 1, 1) error('no') end");
    int expected = 0;
    for (int tick = 0, gap = 60; tick < 1000; tick++) {
        rig_tick(rig, 1);
        assert_int_equal(view_of(rig).stop_is_news, tick == expected);
        expected += tick == expected ? (gap *= 2) / 2 : 0;
        rig = tick == 300 ? restored(rig, SHOW) : rig;
    }
    assert_string_equal(variable_find(engine_show(rig->engine)->variables, "n", NULL)->value, "0");
}

static int64_t slow_clock(void)
{
    static int64_t now_us;
    return now_us += 100000;
}

static void a_stop_for_time_is_recorded_and_replays_the_same(void **state)
{
    static const char source[] =
        "function draw() circle(random(9), 0, 1) for _ = 1, time() > 0.1 and 1e5 or 0 do end end";
    struct journal journal = {0};
    struct rig *rig = start(source);
    rig->engine->config.watch.processor_us = slow_clock;
    for (int tick = 0; tick < 20; tick++) {
        rig_tick(rig, 1);
        journal_write_stops(&journal, rig->engine);
    }
    assert_contains(view_of(rig).problem, "too long for this machine");
    rig->engine->config.watch.processor_us = NULL;
    rig_tick(rig, 60);
    uint64_t hash = engine_hash(rig->engine);

    struct reader in = reader_over(journal.records.data, journal.records.size);
    struct envelope envelope;
    struct input input;
    assert_true(envelope_read(&in, &envelope) && in.left == 0);
    int64_t tick = (int64_t)reader_u64(&envelope.body);
    assert_true(journal_read_input((struct record){envelope.type, tick, envelope.body}, &input, NULL));
    rig = start(source);
    rig_tick(rig, (int)tick);
    engine_input(rig->engine, &input, NULL);
    rig_tick(rig, 80 - (int)tick);
    assert_int_equal(engine_hash(rig->engine), hash);
    journal_free(&journal);
}

static void it_hears_the_events_and_does_the_actions_of_rules(void **state)
{
    struct rig *rig = start(
        "for _, e in ipairs{'enter', 'leave'} do on(e, function(v) print(e, v.id) end) on(e, 'spot', "
        "function(v, z) print(e, z, v.x) end) end\n"
        "for _, e in ipairs{'open', 'scene', 'occupied'} do on(e, function(name) print(e, name) end) end\n"
        "on('dwell', function(v) add('n', 2) add('n') print(get('variables/n/value'), v.age, v.zones.spot, "
        "#near(290, 100, 11), #near(290, 100, 9)) trigger('t') end)\n"
        "on('trigger', 't', function() print(select(2, nearest(300, 130)), scoot(300, 150) == 0) osc('/c', "
        "1, 0.5, 'a b') go('b') end)");
    assert_string_equal(printed_in(rig, 1), "open nil;scene a;");
    assert_true(rig_osc(rig, "/scoot/node", "iff", 1, 0.75, 0.5));
    assert_string_equal(printed_in(rig, 32),
                        "enter 1;enter spot 300.0;occupied nil;3 0.5 true 1 0;30.0 true;");
    assert_memory_equal(engine_deeds(rig->engine).items[0].packet, "/c\0\0,ifs\0\0\0\0\0\0\0\1\x3f\0\0\0a b",
                        24);
    rig_tick(rig, 1);
    assert_string_equal(engine_desk(rig->engine).scene, "b");
    assert_string_equal(variable_find(engine_show(rig->engine)->variables, "n", NULL)->value, "3");
}

static void a_declared_parameter_is_like_any_other(void **state)
{
    rig_file("p.lua", "param('size', 10, 1, 50) param('tint', '#f80') param('on', true) function update() "
                      "print(params.size, params.tint, params.on, time() * 60) end");
    assert_contains(refusal_of("<scene><script file='p.lua' size='99'/></scene>"), "from 1 to 50");
    assert_contains(refusal_of("<scene><script file='p.lua' sise='9'/></scene>"), "the nearest is \"size\"");
    struct rig *rig = rig_start("<scene name='a'><script file='p.lua' size='2.1'/></scene>");
    assert_string_equal(printed_in(rig, 1), "2.1 #ff8800 true 1.0;");
    assert_true(rig_osc(rig, "/scoot/scenes/a/script/size", "i", 7));
    assert_true(rig_osc(rig, "/scoot/live/scenes/a/script/on", "i", 0));
    assert_string_equal(printed_in(rig, 1), "7 #ff8800 false 2.0;");
}

static void saving_leaves_nothing_behind(void **state)
{
    struct rig *rig = start("list = {} for i = 1, 1000 do list[i] = {} end");
    rig_tick(rig, 1);
    size_t bytes = view_of(rig).bytes;
    for (int i = 0; i < 5; i++) {
        struct buffer snapshot = {0};
        engine_save(rig->engine, &snapshot);
        buffer_free(&snapshot);
    }
    assert_true(view_of(rig).bytes <= bytes);
}

static void print_is_bounded(void **state)
{
    const char *all = printed_in(start("function update() for _ = 1, 99 do print() end end"), 125);
    assert_int_equal(strlen(all), 20 + 2 * 5);
}

static void built_in_layers_feel_a_puppet_and_start_afresh_at_its_word(void **state)
{
    rig_file("p.lua", "function update() if time() < 0.5 then puppet(1, 100, 100) end end after(0.5, "
                      "function() reset('tiles') end)");
    struct rig *rig = rig_start(ROOM "<scene><tiles/><script file='p.lua'/></scene>");
    uint64_t at_rest = layer_hash_objects(world_scene(&rig->engine->world)->layers[0], 0);
    printed_in(rig, 29);
    assert_int_not_equal(layer_hash_objects(world_scene(&rig->engine->world)->layers[0], 0), at_rest);
    assert_int_equal(engine_visitors(rig->engine)->count, 0);
    printed_in(rig, 5);
    assert_int_equal(layer_hash_objects(world_scene(&rig->engine->world)->layers[0], 0), at_rest);
}

static void shapes_drawn_in_turn_share_batches(void **state)
{
    struct rig *rig = start("function draw() for i = 1, 500 do glow(i, 0, 9) circle(i, 5, 2) end origin(10, "
                            "0, math.pi / 2, 2) rect(0, 0, 4, 2) "
                            "polygon{0, 0, 4, 0, 4, 4, 2, 1, 0, 4} text(7, 0, 0) end");
    printed_in(rig, 1);
    words_set_now(rig->engine);
    const struct sheet *sheet = engine_frame(rig->engine).sheets[0];
    static const uint32_t counts[] = {500, 500, 3, 3 * 4, 1};
    assert_int_equal(sheet->batch_count, COUNT_OF(counts));
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_int_equal(sheet->batches[i].points.count, counts[i]);
    assert_near(sheet->batches[2].points.x[0], 8, 1e-4);
    assert_near(sheet->batches[2].points.y[0], 4, 1e-4);
}

static const struct image *words_after(struct rig *rig, int ticks)
{
    rig_tick(rig, ticks);
    return engine_frame(rig->engine).sheets[0]->batches->image;
}

static void words_that_return_are_at_hand_for_ten_seconds_and_then_let_go(void **state)
{
    struct rig *rig = start("function draw() local t = time() if t < 1 or t > 10 and t < 11 or t > 22 then "
                            "text('Hello', 0, 0) end end");
    assert_null(words_after(rig, 1));
    words_set_now(rig->engine);
    assert_non_null(words_after(rig, 1));
    assert_null(words_after(rig, 5 * TICKS_PER_SECOND));
    assert_non_null(words_after(rig, 5 * TICKS_PER_SECOND + 10));
    assert_null(words_after(rig, 13 * TICKS_PER_SECOND));
    words_set_now(rig->engine);
    assert_non_null(words_after(rig, 1));
}

static void the_console_gets_a_small_picture_of_words_that_no_show_holds(void **state)
{
    struct rig *rig = start("function draw() text('HHHH', 0, 0, 300) end");
    rig_tick(rig, 1);
    words_set_now(rig->engine);
    const struct image *image = words_after(rig, 1);
    struct buffer answer = {0};
    assert_true(image->width > 1024);
    assert_true(sketch_write_image(rig->engine, image->id, &answer));
    assert_in_range(load_u32(answer.data), 256, 512);
    /* White letters, with a clear margin. */
    size_t inked = 0;
    for (const uint8_t *pixel = answer.data + 4; pixel < answer.data + answer.size; pixel += 4) {
        inked += pixel[3] == 255;
        assert_true(pixel[3] < 255 || (pixel[0] & pixel[1] & pixel[2]) == 255);
    }
    assert_int_equal(answer.data[4 + 3], 0);
    assert_in_range(inked, answer.size / 4 / 20, answer.size / 4 / 2);
    buffer_free(&answer);
}

RUN_TESTS(TEST(words_that_return_are_at_hand_for_ten_seconds_and_then_let_go),
          TEST(the_console_gets_a_small_picture_of_words_that_no_show_holds),
          TEST(each_way_in_which_lua_differs_between_runs_is_mended),
          TEST(state_anywhere_outlasts_a_snapshot), TEST(a_script_that_runs_away_is_stopped_and_named),
          TEST(it_is_started_afresh_less_and_less_often_and_a_failed_tick_does_nothing),
          TEST(a_stop_for_time_is_recorded_and_replays_the_same),
          TEST(it_hears_the_events_and_does_the_actions_of_rules),
          TEST(a_declared_parameter_is_like_any_other), TEST(print_is_bounded),
          TEST(saving_leaves_nothing_behind),
          TEST(built_in_layers_feel_a_puppet_and_start_afresh_at_its_word),
          TEST(shapes_drawn_in_turn_share_batches))
