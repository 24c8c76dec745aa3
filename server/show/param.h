/* A parameter is declared once, in a table. The table drives the show file's reader, its error messages and
 * the reference page.
 *     static const struct param PARAMS[] = {
 *         PARAM_NUMBER(struct tiles, spring, "spring", "20", 0, 3600, "1/s²", "The pull home."),
 *         {0},
 *     };
 *
 * The macros refuse to compile if the field has the wrong type. */
#pragma once

#include "proto/base/address.h"
#include "proto/base/color.h"
#include "proto/base/error.h"
#include "proto/base/memory.h"

struct asset;

enum param_type {
    PARAM_TYPE_NUMBER,
    PARAM_TYPE_INTEGER,
    PARAM_TYPE_CHOICE,
    PARAM_TYPE_SWITCH,
    PARAM_TYPE_TEXT,
    PARAM_TYPE_WORD,
    PARAM_TYPE_COLOR,
    PARAM_TYPE_PALETTE,
    PARAM_TYPE_PAIR,
    PARAM_TYPE_REGION,
    PARAM_TYPE_IMAGE,
    PARAM_TYPE_HOST,
    PARAM_TYPE_COUNT
};

/* A number whose default is PARAM_AUTO also takes "auto" and "off", which are stored as these. */
#define PARAM_AUTO "auto"
enum { VALUE_AUTO = -1, VALUE_OFF = 0 };

/* The default of a parameter that must be given. */
extern const char PARAM_REQUIRED[];

struct optional_host {
    bool is_set;
    struct host host;
};

struct param {
    const char *name; /* NULL ends the table */
    enum param_type type;
    size_t offset;
    const char *fallback; /* as it would be written in the file; NULL leaves the field zero */
    double min, max;
    const char *unit;
    const char *choices; /* separated by '|', in the order of their enum */
    const char *help;
    const char *why_max; /* the reason for `max`, where it is not a matter of taste */
};

// NOLINTBEGIN(bugprone-macro-parentheses): a type name cannot stand in parentheses.
#define PARAM_FIELD(owner, field, c_type, name_, type_, fallback_, help_)       \
    .name = (name_), .type = (type_), .fallback = (fallback_), .help = (help_), \
    .offset = _Generic(((owner *)0)->field, c_type                              \
                       : offsetof(owner, field))
// NOLINTEND(bugprone-macro-parentheses)

/* clang-format off */
#define PARAM_NUMBER(owner, field, name, fallback, min_, max_, unit_, help) \
    PARAM_STABLE(owner, field, name, fallback, min_, max_, unit_, help, NULL)
#define PARAM_STABLE(owner, field, name, fallback, min_, max_, unit_, help, why) \
    {PARAM_FIELD(owner, field, float, name, PARAM_TYPE_NUMBER, fallback, help), \
     .min = (min_), .max = (max_), .unit = (unit_), .why_max = (why)}
#define PARAM_INTEGER(owner, field, name, fallback, min_, max_, unit_, help) \
    {PARAM_FIELD(owner, field, int, name, PARAM_TYPE_INTEGER, fallback, help), \
     .min = (min_), .max = (max_), .unit = (unit_)}
#define PARAM_PAIR(owner, field, name, fallback, min_, max_, unit_, help) \
    {PARAM_FIELD(owner, field, vec2, name, PARAM_TYPE_PAIR, fallback, help), \
     .min = (min_), .max = (max_), .unit = (unit_)}
#define PARAM_CHOICE(owner, field, name, fallback, choices_, help) \
    {PARAM_FIELD(owner, field, unsigned, name, PARAM_TYPE_CHOICE, fallback, help), .choices = (choices_)}
#define PARAM_SWITCH(owner, field, name, fallback, help) \
    {PARAM_FIELD(owner, field, bool, name, PARAM_TYPE_SWITCH, fallback, help), .choices = "no|yes"}
#define PARAM_TEXT(owner, field, name, fallback, help) \
    {PARAM_FIELD(owner, field, const char *, name, PARAM_TYPE_TEXT, fallback, help)}
#define PARAM_WORD(owner, field, name, fallback, help) \
    {PARAM_FIELD(owner, field, const char *, name, PARAM_TYPE_WORD, fallback, help)}
#define PARAM_COLOR(owner, field, name, fallback, help) \
    {PARAM_FIELD(owner, field, struct color, name, PARAM_TYPE_COLOR, fallback, help)}
#define PARAM_PALETTE(owner, field, name, fallback, help) \
    {PARAM_FIELD(owner, field, struct palette, name, PARAM_TYPE_PALETTE, fallback, help)}
#define PARAM_REGION(owner, field, name, help) \
    {PARAM_FIELD(owner, field, struct rect, name, PARAM_TYPE_REGION, NULL, help), .unit = "px"}
#define PARAM_IMAGE(owner, field, name, help) \
    {PARAM_FIELD(owner, field, const struct asset *, name, PARAM_TYPE_IMAGE, NULL, help)}
#define PARAM_HOST(owner, field, name, help) \
    {PARAM_FIELD(owner, field, struct optional_host, name, PARAM_TYPE_HOST, NULL, help)}
/* clang-format on */

/* What a value may need in order to be kept. */
struct param_store {
    struct arena *arena;
    struct assets *assets;
};

/* Sets the parameter's field of `owner`. The error gives the cause without the place. */
bool param_parse(const struct param *param, const char *text, void *owner, struct param_store store,
                 struct error *error);

/* What the parameter takes, as a phrase: "a number from 0 to 3600". */
struct error param_describe(const struct param *param);
