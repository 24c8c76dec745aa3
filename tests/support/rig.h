/* An engine on a virtual clock, with a tracker to talk to it. There is one at a time, and starting the next
 * frees the last. */
#pragma once

#include "proto/wire/packet_writer.h"
#include "server/engine/inside.h"
#include "tests/support/check.h"

struct rig {
    struct engine *engine;
    struct address from; /* of the packets that follow */
    int64_t early_us;
    struct packet_writer writer;
    bool was_accepted; /* the last packet */
    struct fault fault;
    bool is_on_line; /* the packets that follow come by a connection */
};

/* From now on, shows find such a file beside them. Both texts must last. */
void rig_file(const char *path, const char *text);

/* `body` is what stands inside <show>. Images are found in tests/fixtures. */
struct show *show_from(const char *body, struct error *error);
struct show *show_from_file(const struct buffer *xml, struct error *error);
/* The message with which such a show is refused, valid until the next call. */
const char *refusal_of(const char *body);

__attribute__((format(printf, 1, 2))) struct rig *rig_start(const char *body_format, ...);
/* One scene of the built-in show, and more elements, without the wait for the other scenes. */
struct rig *rig_start_built_in(const char *scene, const char *more);
/* Takes over the show. */
struct rig *rig_start_show(struct show *show, const char *scene, enum simd simd);

/* Adds a message to the coming packet. `types` has i, f or s for each argument. */
void rig_add(struct rig *rig, const char *address, const char *types, ...);
/* These return whether the packet was accepted. */
bool rig_flush(struct rig *rig);
bool rig_bytes(struct rig *rig, enum packet_format format, const void *data, size_t size);
bool rig_xml(struct rig *rig, const char *document);
#define rig_osc(rig, ...) (rig_add(rig, __VA_ARGS__), rig_flush(rig))

void rig_tick(struct rig *rig, int ticks);

/* The node that a tracker's id has, or NULL. */
const struct node *rig_node(const struct rig *rig, int64_t id);
int rig_visible(const struct rig *rig);

/* Steps the world alone, with visitors exactly where the test says. */
void rig_step_world(struct rig *rig, const struct visitor *visitors, size_t count, int ticks);
/* The position of an object of the current scene, by the number that it has in a dump. */
vec2 rig_object(const struct rig *rig, size_t layer, uint32_t index);
const struct points *rig_objects(const struct rig *rig, size_t layer);

static inline struct visitor visitor_at(float x, float y)
{
    return (struct visitor){.number = 1, .position_px = {x, y}, .previous_px = {x, y}};
}
