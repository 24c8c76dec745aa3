/* Lua's matcher cannot be interrupted, and some patterns keep it busy for years. So the same search is made
 * here first, without captures, and paid for step by step. */
#include "server/world/script/library.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 200 }; /* as Lua's, which then refuses the pattern */

struct search {
    lua_State *lua;
    const char *start, *end, *pattern_end;
    bool is_exhaustive; /* it has met a back reference, so it cannot tell a match, and tries everything */
};

static bool is_in_class(int c, char letter)
{
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = letter ? strchr(letters, tolower((unsigned char)letter)) : NULL;
    if (tolower((unsigned char)letter) == 'z')
        return (c == 0) == (letter == 'z');
    return found ? (tests[found - letters](c) != 0) == (*found == letter) : c == (unsigned char)letter;
}

static bool is_in_set(int c, const char *at, const char *closing)
{
    bool is_negated = *at == '^';
    for (at += is_negated; at < closing; at++) {
        bool is_range = *at != '%' && at[1] == '-' && at + 2 < closing;
        if (*at == '%' ? is_in_class(c, *++at)
                       : c >= (unsigned char)*at && c <= (unsigned char)at[is_range ? 2 : 0])
            return !is_negated;
        at += is_range ? 2 : 0;
    }
    return is_negated;
}

static const char *end_of_item(const struct search *s, const char *item)
{
    const char *at = item + 1 + (*item == '%');
    if (*item == '[') {
        at += *at == '^';
        do
            at += 1 + (*at == '%');
        while (at < s->pattern_end && *at != ']');
        at++;
    }
    return at < s->pattern_end ? at : s->pattern_end;
}

static bool fits(const struct search *s, int c, const char *item, const char *after)
{
    sandbox_burn(s->lua, after - item);
    if (*item == '[')
        return is_in_set(c, item + 1, after - 1);
    return *item == '%' ? is_in_class(c, item[1]) : *item == '.' || c == (unsigned char)*item;
}

static const char *walk(struct search *s, const char *text, const char *item, int depth);

static const char *walk_repeats(struct search *s, const char *text, const char *item, const char *after,
                                int depth)
{
    const char *last = text;
    const char *found = NULL;
    bool is_lazy = *after == '-';
    for (; !(is_lazy && (found = walk(s, last, after + 1, depth + 1))); last++)
        if (last == s->end || (*after == '?' && last > text) || !fits(s, (unsigned char)*last, item, after))
            break;
    for (ptrdiff_t count = last - text; !is_lazy && !found && count >= (*after == '+'); count--)
        found = walk(s, text + count, after + 1, depth + 1);
    return found;
}

static const char *skip_balanced(const struct search *s, const char *text, char opening, char closing)
{
    if (text == s->end || *text != opening)
        return NULL;
    for (int depth = 1; ++text < s->end;) {
        sandbox_burn(s->lua, 1);
        depth += *text == closing ? -1 : *text == opening;
        if (depth == 0)
            return text + 1;
    }
    return NULL;
}

/* %b, %f and back references. */
static const char *walk_special(struct search *s, const char *text, const char *item, int depth)
{
    if (item[1] == 'b') {
        text = item + 3 < s->pattern_end ? skip_balanced(s, text, item[2], item[3]) : NULL;
        return text ? walk(s, text, item + 4, depth) : NULL;
    }
    if (item[1] == 'f') {
        const char *after = item[2] == '[' ? end_of_item(s, item + 2) : NULL;
        return after && !fits(s, text > s->start ? (unsigned char)text[-1] : 0, item + 2, after) &&
                       fits(s, (unsigned char)*text, item + 2, after)
                   ? walk(s, text, after, depth)
                   : NULL;
    }
    s->is_exhaustive = true;
    for (; text <= s->end; text++)
        walk(s, text, item + 2, depth + 1);
    return NULL;
}

/* Returns where the match ends, or NULL. */
static const char *walk(struct search *s, const char *text, const char *item, int depth)
{
    assert(text);
    for (sandbox_burn(s->lua, 1); item < s->pattern_end && depth < MAX_DEPTH;) {
        const char *after = end_of_item(s, item);
        if (*item == '$' && after == s->pattern_end)
            return text == s->end ? text : NULL;
        if (*item == '%' && item[1] && strchr("bf0123456789", item[1]))
            return walk_special(s, text, item, depth + 1);
        bool is_capture = *item == '(' || *item == ')';
        if (!is_capture && *after && strchr("*+-?", *after))
            return walk_repeats(s, text, item, after, depth);
        if (!is_capture && (text == s->end || !fits(s, (unsigned char)*text++, item, after)))
            return NULL;
        item = after;
    }
    if (depth >= MAX_DEPTH)
        luaL_error(s->lua, "pattern too complex");
    return s->is_exhaustive && depth > 0 ? NULL : text;
}

void patterns_charge(lua_State *lua, size_t from, bool finds_all)
{
    size_t length;
    size_t pattern_length;
    const char *text = luaL_checklstring(lua, 1, &length);
    const char *pattern = luaL_checklstring(lua, 2, &pattern_length);
    struct search search = {lua, text, text + length, pattern + pattern_length};
    bool is_anchored = *pattern == '^';
    sandbox_burn(lua, (int64_t)pattern_length);
    while (from <= length) {
        const char *end = walk(&search, text + from, pattern + is_anchored, 0);
        if (is_anchored || (end && !finds_all))
            return;
        from = end > text + from ? (size_t)(end - text) : from + 1;
    }
}
