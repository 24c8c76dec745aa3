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
#include "proto/base/bytes.h"
#include "proto/base/color.h"
#include "proto/base/error.h"
#include "proto/base/homography.h"
#include "proto/base/memory.h"
#include "proto/base/polygon.h"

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
    PARAM_TYPE_TIME,
    PARAM_TYPE_DAYS,
    PARAM_TYPE_DATES,
    PARAM_TYPE_SIDES,
    PARAM_TYPE_POINT,
    PARAM_TYPE_POLYGON,
    PARAM_TYPE_ENDPOINT,
    PARAM_TYPE_COUNT
};

/* A number whose default is PARAM_AUTO also takes "auto" and "off", which are stored as these. */
#define PARAM_AUTO "auto"
enum { LONG_TEXT_BYTES = 4000 }; /* the `max` of a text that is no mere name */
enum { MAX_POLYGON_POINTS = 128, MAX_CHOICES_BYTES = 1000 };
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
    bool rebuilds;                  /* it counts only while layers are being created, so it cannot be live */
    bool is_fixed;                  /* only the file sets it, never a controller */
    bool is_prose;                  /* a text that may be empty, or have several lines */
    bool is_content;                /* it may stand between the element's tags */
    bool takes_film, takes_several; /* an image that may be a film; or a folder or a pattern */
    bool is_sound;                  /* a file that is heard, in place of an image */
    bool is_secret;                 /* it is left out of recordings. The engine must not depend on it */
    size_t offset, size;
    const char *fallback; /* as it would be written in the file; NULL leaves the field zero */
    double min, max;
    const char *unit;
    const char *choices; /* separated by '|', in the order of their enum */
    const char *help;
    const char *why_max; /* the reason for `max`, where it is not a matter of taste */

    /* For those that a file of the artist's declares. */
    const char *input_name; /* the show gives it as an <input> of that name, and not as an attribute */
    const char *label;      /* optional */
    const int *codes;       /* optional: the number that stands for each choice, in place of its index */
    size_t code_count;
};

/* Each macro ends with the line of help, which any further fields of `struct param` may follow. */
/* clang-format off */
// NOLINTBEGIN(bugprone-macro-parentheses): a type name cannot stand in parentheses.
#define PARAM_OF(type_, c_type, owner, field, name_, fallback_, ...) \
    {.name = (name_), .type = PARAM_TYPE_##type_, .fallback = (fallback_), \
     .offset = _Generic(((owner *)0)->field, c_type: offsetof(owner, field)), .size = sizeof(c_type), \
     .help = __VA_ARGS__}
// NOLINTEND(bugprone-macro-parentheses)
#define PARAM_RANGE(min_, max_, unit_) .min = (min_), .max = (max_), .unit = (unit_)

#define PARAM_NUMBER(owner, field, name, fallback, min, max, unit, ...) \
    PARAM_OF(NUMBER, float, owner, field, name, fallback, __VA_ARGS__, PARAM_RANGE(min, max, unit))
#define PARAM_INTEGER(owner, field, name, fallback, min, max, unit, ...) \
    PARAM_OF(INTEGER, int, owner, field, name, fallback, __VA_ARGS__, PARAM_RANGE(min, max, unit))
#define PARAM_PAIR(owner, field, name, fallback, min, max, unit, ...) \
    PARAM_OF(PAIR, vec2, owner, field, name, fallback, __VA_ARGS__, PARAM_RANGE(min, max, unit))
#define PARAM_CHOICE(owner, field, name, fallback, choices_, ...) \
    PARAM_OF(CHOICE, unsigned, owner, field, name, fallback, __VA_ARGS__, .choices = (choices_))
#define PARAM_SWITCH(owner, field, name, fallback, ...) \
    PARAM_OF(SWITCH, bool, owner, field, name, fallback, __VA_ARGS__, .choices = "no|yes")
#define PARAM_REGION(owner, field, name, fallback, ...) \
    PARAM_OF(REGION, struct rect, owner, field, name, fallback, __VA_ARGS__, .unit = "px")
#define PARAM_IMAGE(owner, field, name, ...) PARAM_OF(IMAGE, const struct asset *, owner, field, name, NULL, __VA_ARGS__)
#define PARAM_SOUND(owner, field, name, ...) \
    PARAM_OF(IMAGE, const struct asset *, owner, field, name, PARAM_REQUIRED, __VA_ARGS__, .is_sound = true)
#define PARAM_HOST(owner, field, name, ...) PARAM_OF(HOST, struct optional_host, owner, field, name, NULL, __VA_ARGS__)
/* These take: owner, field, name, fallback, help. */
#define PARAM_TEXT(...) PARAM_OF(TEXT, const char *, __VA_ARGS__)
#define PARAM_WORD(...) PARAM_OF(WORD, const char *, __VA_ARGS__)
#define PARAM_COLOR(...) PARAM_OF(COLOR, struct color, __VA_ARGS__)
#define PARAM_PALETTE(...) PARAM_OF(PALETTE, struct palette, __VA_ARGS__)
#define PARAM_TIME(...) PARAM_OF(TIME, int, __VA_ARGS__)
#define PARAM_DAYS(...) PARAM_OF(DAYS, unsigned, __VA_ARGS__)
#define PARAM_DATES(...) PARAM_OF(DATES, struct dates, __VA_ARGS__)
#define PARAM_SIDES(...) PARAM_OF(SIDES, struct sides, __VA_ARGS__)
#define PARAM_POINT(...) PARAM_OF(POINT, struct point2, __VA_ARGS__)
#define PARAM_POLYGON(...) PARAM_OF(POLYGON, struct polygon, __VA_ARGS__)
#define PARAM_ENDPOINT(...) PARAM_OF(ENDPOINT, struct endpoint, __VA_ARGS__)
/* clang-format on */

#define REBUILDS .rebuilds = true
#define FIXED .is_fixed = true
#define PROSE .is_prose = true, .max = LONG_TEXT_BYTES
#define OR_FILM .takes_film = true
#define OR_SEVERAL .takes_several = true
#define SECRET .is_secret = true

/* What a value may need in order to be kept. */
struct param_store {
    struct arena *arena;
    struct assets *assets;
};

/* Sets the parameter's field of `owner`. The error gives the cause without the place. */
bool param_parse(const struct param *param, const char *text, void *owner, struct param_store store,
                 struct error *error);

/* Whether it would take the text, by itself. */
bool param_takes(const struct param *param, const char *text, struct error *error);

/* What the parameter takes, as a phrase: "a number from 0 to 3600". */
struct error param_describe(const struct param *param);
/* Whether a number also takes "auto" and "off". */
bool param_has_auto(const struct param *param);

struct choice {
    char text[MAX_CHOICES_BYTES];
};

/* It is empty past the last. */
struct choice param_choice(const struct param *param, size_t index);

static inline const void *param_field(const struct param *param, const void *owner)
{
    return (const char *)owner + param->offset;
}

/* Appends the value as it would be written in the file; nothing if it has none. In param_format.c. */
void param_format(const struct param *param, const void *owner, struct buffer *out);
