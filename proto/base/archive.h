/* State out to bytes or back from them, so that one function both saves and restores.
 *
 *     static const struct layout DROP_LAYOUT =
 *         LAYOUT(struct drop, FIELD(struct drop, velocity), FIELD(struct drop, age));
 *
 *     archive_records(archive, &DROP_LAYOUT, wave->drops, DROPS);
 *     archive_array(archive, wave->heights, count);
 *
 * Numbers are little-endian. A record is the fields of its layout in order, each aligned to the size of its
 * numbers, so what is stored depends on that list and not on the struct. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/geometry.h"
#include "proto/base/homography.h"

enum archive_mode {
    ARCHIVE_SAVE,
    ARCHIVE_LOAD,   /* a failure sticks to the reader, and leaves later fields as they were */
    ARCHIVE_SURVEY, /* counts the bytes, and describes them in `out` if there is one */
};

struct archive {
    enum archive_mode mode;
    uint32_t version; /* of what is loaded, which may be older than what is saved */
    struct buffer *out;
    struct reader in;
    size_t size;
};

/* Loading refuses a flag that is neither 0 nor 1, and ticks that are not safe to add to. It ends any text. */
enum stored_as { AS_BYTE, AS_FLAG, AS_TEXT, AS_INT16, AS_INT32, AS_INT64, AS_TICKS, AS_FLOAT, AS_DOUBLE };

struct layout {
    const char *name;
    size_t struct_size;
    const struct layout_field {
        const char *name; /* NULL ends the list */
        enum stored_as kind;
        size_t offset, size;
    } * fields;
};

/* clang-format off */
// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): a type name cannot stand in parentheses.
#define STORED_AS(value) _Generic((value), bool: AS_FLAG, uint8_t: AS_BYTE, uint8_t *: AS_BYTE, char *: AS_TEXT, \
    uint16_t: AS_INT16, int32_t: AS_INT32, uint32_t: AS_INT32, int64_t: AS_INT64, uint64_t: AS_INT64, \
    float: AS_FLOAT, vec2: AS_FLOAT, double: AS_DOUBLE, struct point2: AS_DOUBLE)
#define FIELD_AS(kind, type, member) {#member, kind, offsetof(type, member), sizeof(((type *)0)->member)}
#define FIELD(type, member) FIELD_AS(STORED_AS(((type *)0)->member), type, member)
#define TICKS_FIELD(type, member) FIELD_AS(_Generic(((type *)0)->member, int64_t: AS_TICKS), type, member)
#define LAYOUT(type, ...) {#type, sizeof(type), (const struct layout_field[]){__VA_ARGS__, {0}}}
/* For one at a time of a struct that also holds what is not stored, such as pointers and statistics. */
#define PART_LAYOUT(type, ...) {#type, 0, (const struct layout_field[]){__VA_ARGS__, {0}}}
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)
/* clang-format on */

#define archive_array(archive, items, count) \
    archive_values(archive, #items, STORED_AS(*(items)), items, (count) * sizeof *(items))
#define archive_value(archive, value) \
    archive_values(archive, #value, STORED_AS(value), &(value), sizeof(value))
#define archive_ticks(archive, value) archive_values(archive, #value, AS_TICKS, &(value), sizeof(int64_t))

void archive_values(struct archive *archive, const char *name, enum stored_as kind, void *data, size_t size);
void archive_records(struct archive *archive, const struct layout *layout, void *items, size_t count);
/* A count or an index, which comes back below `limit`, or fails the reader and comes back 0. State that grows
 * stores its size with this, and makes room before it loads the rest. */
size_t archive_index(struct archive *archive, size_t index, size_t limit);
/* `*text` is from malloc(), or NULL for an empty one, and loading replaces it. */
void archive_text(struct archive *archive, char **text);

static inline bool archive_is_loading(const struct archive *archive)
{
    return archive->mode == ARCHIVE_LOAD;
}
