/* `scoot get` and `scoot set`. */
#include "proto/base/text.h"
#include "proto/limits.h"
#include "server/show/path.h"
#include "tools/cli/commands.h"
#include "tools/cli/http.h"

#include <stdlib.h>
#include <string.h>

#define CLIENT_FLAGS(client)                                                               \
    {                                                                                      \
        {"to", "HOST:PORT", "the daemon (127.0.0.1:3336)", .endpoint = &(client)->server}, \
            TOKEN_FLAG(client),                                                            \
        {                                                                                  \
            0                                                                              \
        }                                                                                  \
    }

static struct buffer address_of(const char *name)
{
    struct buffer address = {0};
    path_complete(name, &address);
    return address;
}

static void print_printable(const char *text, const char *ending)
{
    struct buffer copy = {0};
    buffer_printf(&copy, "%s", text ? text : "");
    text_make_printable(buffer_text(&copy));
    printf("%s%s", buffer_text(&copy), ending);
    buffer_free(&copy);
}

static void print_node(json_t *node, bool with_name)
{
    json_t *contents = json_object_get(node, "CONTENTS");
    for (void *at = json_object_iter(contents); at; at = json_object_iter_next(contents, at))
        print_node(json_object_iter_value(at), true);
    if (contents || !json_object_get(node, "VALUE"))
        return;
    const char *path = json_string_value(json_object_get(node, "FULL_PATH"));
    if (with_name && path && strlen(path) > sizeof PATH_ROOT)
        print_printable(path + sizeof PATH_ROOT, " ");
    const json_t *text = json_object_get(json_object_get(node, "SCOOT"), "text");
    const json_t *value = text ? text : json_array_get(json_object_get(node, "VALUE"), 0);
    if (json_is_string(value))
        print_printable(json_string_value(value), "\n");
    else if (json_is_boolean(value))
        puts(json_is_true(value) ? "yes" : "no");
    else
        printf("%g\n", json_number_value(value));
}

int command_get(int argc, char **argv)
{
    struct http_client client = HTTP_CLIENT_DEFAULT;
    const struct flag flags[] = CLIENT_FLAGS(&client);
    const struct command command = {
        "scoot get",
        "[NAME]",
        "Prints a parameter of the running show, or all those in a group such as scenes/tiles.",
        {flags}};
    const char *name = options_parse(&command, argc, argv);

    struct error error;
    struct buffer address = address_of(name ? name : "");
    json_t *node = http_ask(&client, buffer_text(&address), NULL, &error);
    buffer_free(&address);
    if (!node)
        return command_fail(&error);
    print_node(node, false);
    json_decref(node);
    return EXIT_SUCCESS;
}

int command_set(int argc, char **argv)
{
    struct http_client client = HTTP_CLIENT_DEFAULT;
    static struct buffer value;
    const struct flag flags[] = CLIENT_FLAGS(&client);
    const struct command command = {
        "scoot set",
        "NAME VALUE",
        "Changes the running show, but not its file. 'scoot get' lists the names.\n\n"
        "  scoot set scene swarm\n  scoot set blackout on\n  scoot set scenes/tiles/tiles/force 300\n"
        "  scoot set next\n  scoot set go swarm\n  scoot set trigger/finale\n\n"
        "With live/ before the name the value is never saved, and may fade; with no value it is released:\n\n"
        "  scoot set live/scenes/tiles/tiles/opacity 0.2 3\n  scoot set live/scenes/tiles/tiles/opacity",
        {flags},
        .more_operands = &value};
    const char *name = options_parse(&command, argc, argv);
    static struct buffer address;
    address = address_of(name);
    bool needs_value = strncmp(buffer_text(&address), LIVE_ROOT "/", sizeof LIVE_ROOT) != 0 &&
                       strncmp(buffer_text(&address), TRIGGER_ROOT "/", sizeof TRIGGER_ROOT) != 0 &&
                       strcmp(buffer_text(&address), PATH_ROOT "/next") != 0;
    if (value.size == 0 && needs_value)
        options_refuse(command.name, "the value for %s is missing", name);

    struct error error;
    text_make_printable(buffer_text(&address));
    text_make_printable(buffer_text(&value));
    json_t *change = json_pack("{ss}", buffer_text(&address), buffer_text(&value));
    json_t *answer = http_ask(&client, "/api/control", change, &error);
    json_decref(change);
    json_decref(answer);
    buffer_free(&address);
    return answer ? EXIT_SUCCESS : command_fail(&error);
}
