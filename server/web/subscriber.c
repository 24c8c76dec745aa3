#include "server/web/subscriber.h"

#include "proto/base/random.h"
#include "server/web/json.h"
#include "server/web/oscquery.h"

#include <string.h>

enum { MAX_SUBSCRIPTIONS = 4096, MAX_ADDRESS_BYTES = 500 };

struct subscription {
    char *address;
    uint64_t told; /* a hash of the value that the client knows */
};

struct subscriber {
    struct daemon *daemon;
    struct address from;
    struct subscription *items;
    size_t count, capacity;
    uint64_t revision;
    size_t next, unchecked;
};

uint64_t subscriber_revision(const struct engine *engine)
{
    struct desk desk = engine_desk(engine);
    const char *scene = desk.held_scene ? desk.held_scene : desk.scene;
    const uint64_t facts[] = {engine_changes(engine).drafts,       engine_changes(engine).live_values,
                              hash_bytes(0, scene, strlen(scene)), desk.is_blacked_out,
                              desk.aids.shows_test_card,           engine_visitors(engine)->count};
    return hash_bytes(0, facts, sizeof facts);
}

void *subscriber_open(struct daemon *daemon, struct address from)
{
    struct subscriber *subscriber = memory_zeroed(1, sizeof *subscriber);
    *subscriber = (struct subscriber){daemon, from};
    return subscriber;
}

static void subscribe(struct subscriber *subscriber, const char *address, bool is_on)
{
    size_t i = 0;
    while (i < subscriber->count && strcmp(subscriber->items[i].address, address) != 0)
        i++;
    if (i < subscriber->count) {
        free(subscriber->items[i].address);
        subscriber->items[i] = subscriber->items[--subscriber->count];
    }
    struct buffer value = {0};
    if (is_on && subscriber->count < MAX_SUBSCRIPTIONS && strlen(address) < MAX_ADDRESS_BYTES &&
        oscquery_write_value(subscriber->daemon->engine, address, &value)) {
        subscriber->items = memory_reserve(subscriber->items, &subscriber->capacity, subscriber->count + 1,
                                           sizeof *subscriber->items);
        subscriber->items[subscriber->count++] =
            (struct subscription){memory_text(address), hash_bytes(0, value.data, value.size)};
    }
    buffer_free(&value);
}

void subscriber_message(void *socket, bool is_binary, const struct buffer *message)
{
    struct subscriber *subscriber = socket;
    if (is_binary) {
        daemon_take(subscriber->daemon,
                    &(struct input){.kind = INPUT_CONTROL,
                                    .packet = {PACKET_OSC, subscriber->from, message->data, message->size}});
        return;
    }
    json_t *order = json_loadb((const char *)message->data, message->size, 0, NULL);
    const char *command = json_string_value(json_object_get(order, "COMMAND"));
    const char *address = json_string_value(json_object_get(order, "DATA"));
    if (command && address && (strcmp(command, "LISTEN") == 0 || strcmp(command, "IGNORE") == 0))
        subscribe(subscriber, address, command[0] == 'L');
    json_decref(order);
}

/* It goes round, so that one value that always changes cannot starve the rest. */
void subscriber_write(void *socket, struct buffer *out)
{
    struct subscriber *subscriber = socket;
    const struct engine *engine = subscriber->daemon->engine;
    if (subscriber->revision != subscriber_revision(engine))
        subscriber->unchecked = subscriber->count;
    subscriber->revision = subscriber_revision(engine);

    for (size_t start = out->size; subscriber->unchecked > 0 && subscriber->count > 0; out->size = start) {
        struct subscription *item = &subscriber->items[subscriber->next++ % subscriber->count];
        subscriber->unchecked--;
        if (oscquery_write_value(engine, item->address, out) &&
            hash_bytes(0, out->data + start, out->size - start) != item->told) {
            item->told = hash_bytes(0, out->data + start, out->size - start);
            return;
        }
    }
}

void subscriber_close(void *socket)
{
    struct subscriber *subscriber = socket;
    for (size_t i = 0; i < subscriber->count; i++)
        free(subscriber->items[i].address);
    free(subscriber->items);
    free(subscriber);
}
