#include "server/show/trigger.h"

#include "proto/base/text.h"
#include "proto/wire/packet_writer.h"
#include "server/show/path.h"

#include <string.h>

static void list_once(struct buffer *names, const char *name)
{
    for (struct reader in = reader_over(names->data, names->size); in.left > 0;)
        if (strcmp(reader_text(&in), name) == 0)
            return;
    buffer_bytes(names, name, strlen(name) + 1);
}

void show_declare_trigger(struct show *show, const char *name)
{
    if (*name)
        list_once(&show->script_triggers, name);
    show->hears_any_trigger |= !*name;
}

struct buffer show_triggers(const struct show *show)
{
    struct buffer names = {0};
    buffer_bytes(&names, show->script_triggers.data, show->script_triggers.size);
    for (size_t i = 0; i < show->rules.count; i++)
        if (rule_event(show_rule_at(show, i)) == EVENT_TRIGGER && show_rule_at(show, i)->name)
            list_once(&names, show_rule_at(show, i)->name);
    return names;
}

bool show_has_trigger(const struct show *show, const char *name, struct error *error)
{
    struct suggestion suggestion = {.wrong = name};
    struct buffer names = show_triggers(show);
    bool is_found = show->hears_any_trigger;
    for (struct reader in = reader_over(names.data, names.size); in.left > 0 && !is_found;) {
        const char *other = reader_text(&in);
        is_found = strcmp(other, name) == 0;
        suggestion_offer(&suggestion, other);
    }
    buffer_free(&names);
    return is_found || error_set(error, "nothing waits for the trigger \"%.120s\"%s", name,
                                 suggestion_text(&suggestion, "\"", "\"").text);
}

struct buffer trigger_packet(const char *name)
{
    struct error address;
    struct buffer packet = {0};
    error_set(&address, TRIGGER_ROOT "/%s", name);
    packet_write_alone(address.text, "", NULL, &packet);
    return packet;
}
