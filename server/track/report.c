#include "server/track/report.h"

#include "proto/base/memory.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void translate_refuse(struct translation *t, enum fault_kind kind, const char *format, ...)
{
    if (t->failed)
        return;
    t->failed = true;
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fault_set(t->fault, kind, "%.80s: %s", t->message->address, cause);
}

const struct argument *translate_at(const struct translation *t, size_t index)
{
    return index < t->message->count ? &t->message->arguments[index] : NULL;
}

double translate_number(struct translation *t, const struct argument *argument, const char *what)
{
    if (!argument)
        translate_refuse(t, FAULT_BAD_ARGUMENTS, "%s is missing", what);
    else if (!argument->is_number)
        translate_refuse(t, FAULT_BAD_ARGUMENTS, "%s is \"%.40s\", not a number", what,
                         argument->text ? argument->text : "");
    else if (!isfinite(argument->number))
        translate_refuse(t, FAULT_NOT_FINITE, "%s is %s", what, isnan(argument->number) ? "NaN" : "infinite");
    else
        return argument->number;
    return 0;
}

int64_t translate_id(struct translation *t, const struct argument *argument)
{
    if (argument && !argument->is_number && argument->text && *argument->text && t->source)
        return id_from_text(argument->text, strlen(argument->text));
    double id = translate_number(t, argument, "the id");
    if (fabs(id) <= 0x1p53 && id == (double)(int64_t)id)
        return (int64_t)id;
    translate_refuse(t, FAULT_BAD_ARGUMENTS, "the id is %g, not a whole number up to 2^53", id);
    return 0;
}

struct report translate_point(struct translation *t, enum report_kind kind, const struct argument *id,
                              const struct argument *x, const struct argument *y)
{
    struct report report = {.kind = kind, .id = translate_id(t, id)};
    report.x = translate_number(t, x, "x");
    report.y = translate_number(t, y, "y");
    return report;
}

void translate_report(struct translation *t, struct report report)
{
    struct reports *reports = t->reports;
    if (t->failed)
        return;
    if (reports->count == reports->capacity)
        reports->items =
            memory_reserve(reports->items, &reports->capacity, reports->count + 1, sizeof report);
    report.dialect = t->dialect;
    report.source = t->source;
    reports->items[reports->count++] = report;
}

void translate_say(struct translation *t, enum report_kind kind)
{
    translate_report(t, (struct report){.kind = kind});
}

bool translate_is(const struct translation *t, const char *address)
{
    const char *own = t->message->address + (t->message->address[0] == '/');
    size_t length = strlen(address);
    return own[0] == address[0] && strncmp(own, address, length) == 0 &&
           own[length + (own[length] == '/')] == '\0';
}

void translate_roll(struct translation *t, int channel, size_t first)
{
    for (size_t i = first; i < t->message->count; i++)
        translate_report(t, (struct report){.kind = REPORT_PRESENT,
                                            .channel = channel,
                                            .id = translate_id(t, translate_at(t, i))});
}

void translate_outline(struct translation *t, int64_t id, size_t first)
{
    size_t count = t->message->count > first ? (t->message->count - first) / 2 : 0;
    struct body *body = arena_array(&t->reports->bodies, 1, sizeof *body);
    vec2 *points = arena_array(&t->reports->bodies, count + 1, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        const struct argument *pair = translate_at(t, first + 2 * i);
        if (!pair[0].is_number || !pair[1].is_number || !(fabs(pair[0].number) + fabs(pair[1].number) < 1e7))
            count = 0;
        else
            points[i] = (vec2){(float)pair[0].number, (float)pair[1].number};
    }
    body_set_outline(body, points, count);
    translate_report(t, (struct report){REPORT_BODY, .id = id, .body = body});
}

bool translate_person(struct translation *t, const struct person_message *table)
{
    while (table->address && !translate_is(t, table->address))
        table++;
    if (!table->address)
        return false;
    if (table->kind == REPORT_POSITION)
        translate_report(t, translate_point(t, table->kind, translate_at(t, table->id),
                                            translate_at(t, table->x), translate_at(t, table->x + 1)));
    else
        translate_report(t, (struct report){.kind = table->kind,
                                            .id = table->kind == REPORT_GONE
                                                      ? translate_id(t, translate_at(t, table->id))
                                                      : 0});
    return true;
}

void reports_free(struct reports *reports)
{
    free(reports->items);
    arena_free(&reports->bodies);
}
