#include "proto/base/text.h"
#include "proto/limits.h"
#include "proto/os/options.h"
#include "tools/cli/commands.h"
#include "tools/cli/http.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* Whatever answered, its words must not drive the terminal. */
static struct error printable(const json_t *string)
{
    struct error out;
    text_copy(out.text, sizeof out.text, json_is_string(string) ? json_string_value(string) : "?");
    return out;
}

#define TEXT_IN(object, key) printable(json_object_get(object, key)).text

static void print_sentences(const json_t *list, const char *label)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        printf("  %s %s\n", label, printable(json_array_get(list, i)).text);
}

/* Ends the line. */
static void print_rejections(const json_t *owner)
{
    const char *reason;
    json_t *count;
    json_object_foreach (json_object_get(owner, "rejections"), reason, count) {
        struct error name;
        text_copy(name.text, sizeof name.text, reason);
        if (json_number_value(count) > 0)
            printf(", %.0f %s", json_number_value(count), name.text);
    }
    putchar('\n');
}

static void print_counts(const json_t *status)
{
    const json_t *counts = json_object_get(status, "counts");
    printf("Nodes      %zu visible; %.0f entered, %.0f left, %.0f had to wait\n",
           json_array_size(json_object_get(status, "nodes")), number_in(counts, "entered"),
           number_in(counts, "left"), number_in(counts, "overflow"));
    printf("Visits     %.0f today\n", number_in(counts, "today"));
    printf("Packets    %.0f; %.0f ignored, %.0f rejected", number_in(counts, "packets"),
           number_in(counts, "ignored"), number_in(counts, "rejected"));
    print_rejections(status);
}

static void print_peers(const json_t *status)
{
    size_t i;
    const json_t *peer;
    json_array_foreach (json_object_get(status, "sources"), i, peer) {
        printf("Source     %s: %s from %s, %.0f packets/s, %.0f points, %.0f frozen, heard %.1f s ago",
               TEXT_IN(peer, "name"), TEXT_IN(peer, "dialect"), TEXT_IN(peer, "address"),
               number_in(peer, "rate"), number_in(peer, "points"), number_in(peer, "frozen"),
               number_in(peer, "silent_s"));
        print_rejections(peer);
    }
    json_array_foreach (json_object_get(status, "sends"), i, peer)
        printf("Send       %s, which is %s\n", TEXT_IN(peer, "to"),
               json_is_string(json_object_get(peer, "address")) ? TEXT_IN(peer, "address") : "not known yet");
    json_array_foreach (json_object_get(status, "zones"), i, peer)
        printf("Zone       %s: %.0f\n", TEXT_IN(peer, "name"), number_in(peer, "count"));
    json_array_foreach (json_object_get(status, "renderers"), i, peer) {
        printf("Renderer   %s %s: %.0fx%.0f on %s%s%s%s, %.0f frames/s, %.0f ms behind, %.0f skipped\n",
               TEXT_IN(peer, "address"), TEXT_IN(peer, "screen"), number_in(peer, "width"),
               number_in(peer, "height"), TEXT_IN(peer, "display"), *TEXT_IN(peer, "place") ? " at " : "",
               TEXT_IN(peer, "connector"), TEXT_IN(peer, "place"), number_in(peer, "fps"),
               number_in(peer, "lag_ms"), number_in(peer, "skipped"));
    }
    json_array_foreach (json_object_get(status, "sensors"), i, peer)
        printf("Sensor     %s: %.0f readings a second\n", TEXT_IN(peer, "name"), number_in(peer, "rate"));
    json_array_foreach (json_object_get(status, "scripts"), i, peer)
        printf("Script     %s in %s: %s, %.2f ms a tick, %.1f MB\n", TEXT_IN(peer, "file"),
               TEXT_IN(peer, "scene"), TEXT_IN(peer, "state"), number_in(peer, "ms"),
               number_in(peer, "bytes") / 1e6);
    json_array_foreach (json_object_get(status, "lights"), i, peer)
        printf("Light      %s: %s at %.0f%%, %s %s\n", TEXT_IN(peer, "name"), TEXT_IN(peer, "color"),
               100 * number_in(peer, "level"),
               json_is_true(json_object_get(peer, "sending")) ? "sent to" : "not sent to",
               TEXT_IN(peer, "to"));
    json_array_foreach (json_object_get(status, "projectors"), i, peer)
        printf("Projector  %s: %s, and should be %s\n", TEXT_IN(peer, "name"), TEXT_IN(peer, "power"),
               TEXT_IN(peer, "wanted"));
    const json_t *recording = json_object_get(status, "recording");
    if (recording)
        printf("Recording  %s: %.1f MB, and %.1f MB of images\n", TEXT_IN(recording, "folder"),
               number_in(recording, "bytes") / 1e6, number_in(recording, "asset_bytes") / 1e6);
}

static void print_status(json_t *status)
{
    const json_t *health = json_object_get(status, "health");
    const json_t *stage = json_object_get(status, "stage");
    const json_t *timing = json_object_get(status, "timing");
    puts(json_is_true(json_object_get(health, "ok")) ? "All is well." : "Something is wrong.");
    print_sentences(json_object_get(health, "reasons"), "!");
    print_sentences(json_object_get(health, "notes"), "-");
    printf("\nScene      %s, on a %.0fx%.0f stage\n", TEXT_IN(status, "scene"), number_in(stage, "width"),
           number_in(stage, "height"));
    printf("Tick       %.0f; each takes %.2f ms; %.0f dropped\n", number_in(status, "tick"),
           number_in(timing, "tick_ms"), number_in(timing, "dropped_ticks"));
    print_counts(status);
    print_peers(status);
}

int command_status(int argc, char **argv)
{
    bool as_json = false;
    struct http_client client = HTTP_CLIENT_DEFAULT;
    const struct flag flags[] = {
        {"json", NULL, "print the status document", .on = &as_json}, TOKEN_FLAG(&client), {0}};
    const struct command command = {"scoot status",
                                    "[HOST:PORT]",
                                    "Asks a daemon (127.0.0.1:3336) how it is, and why nothing moves.",
                                    {flags}};
    const char *operand = options_parse(&command, argc, argv);
    if (operand && !endpoint_parse(operand, &client.server))
        options_refuse(command.name, "\"%s\" is not HOST:PORT", operand);

    struct error error;
    json_t *status = http_ask(&client, "/api/status", NULL, &error);
    bool ok = status && (json_object_get(status, "health") ||
                         error_set(&error, "%s:%u answers, but not as a Scoot daemon", client.server.host,
                                   client.server.port));
    if (ok && as_json && json_dumpf(status, stdout, JSON_REAL_PRECISION(12)) == 0)
        putchar('\n');
    else if (ok && !as_json)
        print_status(status);
    json_decref(status);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}
