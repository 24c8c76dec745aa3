/* The limits of rules, shaders and scripts from both sides, under a cap on memory. end-to-end/limits has
 * those of files and of the wire. */
#include "tests/support/rig.h"

#include <stdlib.h>
#include <sys/resource.h>

#define SCENE "<scene name='a'/>"
#define SCRIPT "<variable name='v'/><scene><script file='f'/></scene>"
#define SHADER "<scene><shader file='f'/></scene>"
#define INPUTS(input)                                        \
    "/*{\"INPUTS\": [~{\"NAME\": \"i#\", \"TYPE\": \"" input \
    "\"},~ {\"NAME\": \"last\", \"TYPE\": \"float\"}]}*/ void main() {}"
#define TAKES(ms) "print(" ms ") for _ = 1, 1e4 do end "
#define ADD "<add variable='v'/>"

/* In the show and the file, $ is the number that is tried. What lies between two ~ is repeated so often, with
 * # counting. */
struct limit {
    int most;
    const char *refusal, *show, *file;
};

static void spell(const char *pattern, int number, int turn, struct buffer *out)
{
    for (const char *at = pattern; *at && !(turn && *at == '~'); at++) {
        for (int i = 1; *at == '~' && i <= number; i++)
            spell(at + 1, number, i, out);
        if (*at == '~')
            at = strchr(at + 1, '~');
        else if (*at == '$' || *at == '#')
            buffer_printf(out, "%d", *at == '$' ? number : turn);
        else
            buffer_u8(out, *at);
    }
}

static const struct engine *timed_engine;

/* A script takes as many milliseconds as it prints. */
static int64_t printed_clock(void)
{
    struct script_view script = {.printed = ""};
    engine_script(timed_engine, 0, &script);
    const char *last_word = strrchr(script.printed, ' ');
    return last_word ? 1000 * strtol(last_word, NULL, 10) : 0;
}

/* Empty if it is read, and runs. */
static struct error outcome_of(const struct limit *limit, int number)
{
    struct buffer body = {0};
    struct buffer file = {0};
    struct error outcome = {""};
    spell(limit->show, number, 0, &body);
    spell(limit->file ? limit->file : "", number, 0, &file);
    rig_file("f", buffer_text(&file));
    struct show *show = show_from(buffer_text(&body), &outcome);
    struct rig *rig = show ? rig_start_show(show, NULL, simd_widest()) : NULL;
    if (rig) {
        timed_engine = rig->engine;
        rig->engine->config.watch.processor_us = printed_clock;
    }
    for (int tick = 0; rig && tick < 130; tick++) {
        struct script_view script = {.problem = ""};
        rig_tick(rig, 1);
        engine_script(rig->engine, 0, &script);
        error_set(&outcome, "%s%s", script.problem, engine_runaway(rig->engine)->detail.text);
        rig = outcome.text[0] ? NULL : rig;
    }
    buffer_free(&body);
    buffer_free(&file);
    return outcome;
}

static void try_each(const struct limit *limits, size_t count)
{
#ifndef __SANITIZE_ADDRESS__
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}), 0);
#endif
    bool ok = true;
    for (const struct limit *limit = limits; limit < limits + count; limit++) {
        struct error within = outcome_of(limit, limit->most);
        struct error past = outcome_of(limit, limit->most + 1);
        if (!within.text[0] && strstr(past.text, limit->refusal))
            continue;
        print_error("%s: within, \"%s\"; past, \"%s\"\n", limit->refusal, within.text, past.text);
        ok = false;
    }
    assert_true(ok);
}

static void those_of_the_show(void **state)
{
    static const struct limit limits[] = {
        {256, "is 256", "~<variable name='v#'/>~" SCENE},
        {256, "is 256", "~<on event='leave'><next/></on>~" SCENE},
        {256, "is 256", "<variable name='v'/><on event='open'>~" ADD "~</on>" SCENE},
        {512, "is 512", "~<light name='l#' to='sacn:localhost' universe='#'/>~" SCENE},
        {64, "is 64", "~<projector name='p#' pjlink='localhost:#'/>~" SCENE},
        {16, "limit of 16", "<on event='open'><osc address='/a' args='~1 ~'/></on>" SCENE},
        {86400, "86400",
         "<variable name='v'/><on event='open'><set address='variables/v/value' value='1' "
         "over='$'/></on>" SCENE},
        {4000, "4000", "<variable name='v' value='~a~'/>" SCENE},
        {64, "to 64", "<scene><swarm count='1' sprite='bar.png' frames='$'/></scene>"},
        {1024 / 8, "limit of 1024",
         "<variable name='v'/>~<on event='open'>" ADD ADD ADD ADD ADD ADD ADD ADD "</on>~" SCENE},
        {64, "limit of 64",
         "<on event='open'>~<trigger name='t#'/>~</on>~<on event='trigger' name='t#'><wait "
         "seconds='1'/></on>~" SCENE},
        /* Each rule ends where the next begins. */
        {32, "32 times",
         "<on event='open'>~<trigger name='t#'/></on><on event='trigger' name='t#'>~<wait "
         "seconds='1'/></on>" SCENE},
        {1024 / 8, "live values than the limit of 1024",
         "~<scene><halos/><halos/><halos/><halos/><halos/><halos/><halos/><halos/></scene>~"
         "<on event='open'><set address='scenes/*/*/opacity' value='0'/></on>"},
    };
    try_each(limits, COUNT_OF(limits));
}

static void those_of_a_shader(void **state)
{
    static const struct limit limits[] = {
        {56 - 1, "56 inputs", SHADER, INPUTS("float")},
        {(128 - 1) / 4, "128 numbers", SHADER, INPUTS("color")},
        {15, "15 images", SHADER, INPUTS("image")},
        {32 - 1, "limit of 32", SHADER, "/*{\"PASSES\": [~{},~ {}]}*/ void main() {}"},
        {(1 << 20) - 14, "1 MiB", SHADER, "void main() {}~ ~"},
    };
    try_each(limits, COUNT_OF(limits));
}

static void those_of_a_script(void **state)
{
    static const struct limit limits[] = {
        {32 / 4, "counts as 4", "<scene>~<script file='f'/>~</scene>"},
        {48, "48 parameters", SCRIPT, "~param('p#', 1) ~"},
        {64, "64 triggers", SCRIPT, "~on('trigger', 't#', print) ~"},
        {256, "256 actions", SCRIPT, "function update() for _ = 1, $ do add('v') end end"},
        {65536, "65536 points", SCRIPT, "function draw() for i = 1, $ do circle(i, 0, 1) end end"},
        {64, "1 to 64", SCRIPT, "function update() puppet($, 0, 0) end"},
        {400, "400 bytes", SCRIPT, "function draw() text(('a'):rep($), 0, 0) end"},
        {1024, "1024 frames", SCRIPT, "function draw() sprite('bar.png', 0, 0, 9, 0, 1, $) end"},
        {64, "different texts", SCRIPT, "function draw() for i = 1, $ do text('a' .. i, 0, 0) end end"},
        {64, "64 KiB", SCRIPT, "local s function update() s = s or ('a'):rep($ * 1024) end"},
        {(1 << 20) - 2, "1 MiB", SCRIPT, "--~ ~"},
        {2000, "too long", SCRIPT, TAKES("$")},
        {250, "too long", SCRIPT, "after(1, function() " TAKES("$") "end)"},
        {14, "too long", SCRIPT,
         "local n = 0 function update() n = n + 1 " TAKES("n < 9 and 0 or n == 9 and 250 or $") "end"},
        /* To the nearest million instructions and MiB, beside which the script itself has a few. */
        {9, "too much", SCRIPT, "after(0.5, function() for _ = 1, $ * 1e6 + 5e5 do end end)"},
        {31, "32 MiB", SCRIPT,
         "local t, n = {}, 0 function update() for _ = 1, n < 32 * $ and 32 or 0 do n = n + 1 t[n] = "
         "('a'):rep(32768) end for _ = 1, 1e4 do end end"},
    };
    try_each(limits, COUNT_OF(limits));
}

RUN_TESTS(TEST(those_of_the_show), TEST(those_of_a_shader), TEST(those_of_a_script))
