#include "server/web/site.h"

#include "proto/base/embedded.h"
#include "server/ledger/report.h"
#include "server/track/calibration.h"
#include "server/web/oscquery.h"
#include "server/web/status.h"
#include "server/web/subscriber.h"

#include <stdlib.h>
#include <string.h>

extern const struct embedded_file CONSOLE_FILES[];

/* However many consoles are open, the stage is sketched no more often than this. */
enum { SKETCH_TICKS = TICKS_PER_SECOND / 10, CHARTED_DAYS = 366 };

static void get_status(struct site *site, const struct request *request, struct response *response)
{
    json_respond(response, 200, status_json(site->daemon));
}

static void get_history(struct site *site, const struct request *request, struct response *response)
{
    json_respond(response, 200, history_json(site->daemon));
}

static void get_report(struct site *site, const struct request *request, struct response *response)
{
    const struct clerk *clerk = &site->daemon->clerk;
    json_respond(response, 200,
                 report_json(&clerk->ledger, (struct period){clerk->today - CHARTED_DAYS + 1, clerk->today}));
}

static void get_report_csv(struct site *site, const struct request *request, struct response *response)
{
    *response = (struct response){200, "text/csv; charset=utf-8"};
    report_write_csv(&site->daemon->clerk.ledger, ALL_DAYS, &response->body);
}

static void get_sketch(struct site *site, const struct request *request, struct response *response)
{
    if (site->sketch.size == 0 || engine_now(site->daemon->engine) - site->sketch_tick >= SKETCH_TICKS) {
        site->sketch.size = 0;
        site->sketch_tick = engine_now(site->daemon->engine);
        sketch_write(site->daemon->engine, &site->sketch);
    }
    *response = (struct response){200, "application/json"};
    buffer_bytes(&response->body, site->sketch.data, site->sketch.size);
}

static void get_picture(struct site *site, const struct request *request, struct response *response)
{
    const struct buffer *shot = renderers_peek(&site->daemon->renderers, strtoull(request->query, NULL, 10));
    *response = (struct response){shot ? 200 : 204, "image/jpeg"};
    if (shot)
        buffer_bytes(&response->body, shot->data, shot->size);
}

static void get_image(struct site *site, const struct request *request, struct response *response)
{
    *response = (struct response){200, "application/octet-stream"};
    if (!sketch_write_image(site->daemon->engine, strtoull(request->query, NULL, 16), &response->body))
        response->status = 204;
}

static void get_metrics(struct site *site, const struct request *request, struct response *response)
{
    *response = (struct response){200, "text/plain; version=0.0.4; charset=utf-8"};
    metrics_write(site->daemon, &response->body);
}

/* The port is left out: a browser uses several, and its finger on the stage should be one visitor. */
static void post_control(struct site *site, const struct request *request, struct response *response)
{
    struct fault fault;
    struct input input = {
        .kind = INPUT_CONTROL,
        .packet = {PACKET_JSON, {request->from.host}, request->body.data, request->body.size}};
    uint64_t ignored_before = engine_census(site->daemon->engine).ignored;
    if (!daemon_input(site->daemon, &input, &fault))
        json_refuse(response, 400, fault.cause.text);
    else if (engine_census(site->daemon->engine).ignored > ignored_before)
        json_refuse(response, 400,
                    "an address starts with /scoot/, and count, hit and the events are read only");
    else
        json_respond(response, 200,
                     json_pack("{so}", "changes", whole(engine_changes(site->daemon->engine).drafts)));
}

static void post_save(struct site *site, const struct request *request, struct response *response)
{
    damper_flush(&site->daemon->damper);
    keeper_save(site->daemon->keeper);
    json_respond(response, 202, json_object());
}

static void post_revert(struct site *site, const struct request *request, struct response *response)
{
    damper_flush(&site->daemon->damper);
    keeper_reload(site->daemon->keeper, true);
    json_respond(response, 202, json_object());
}

static void post_undo(struct site *site, const struct request *request, struct response *response)
{
    if (daemon_undo(site->daemon))
        json_respond(response, 200, json_object());
    else
        json_refuse(response, 409, "there is nothing to undo");
}

static void post_learn(struct site *site, const struct request *request, struct response *response)
{
    json_t *body = json_loadb((const char *)request->body.data, request->body.size, 0, NULL);
    if (sensors_relearn(&site->daemon->sensors, (int)json_integer_value(json_object_get(body, "number"))))
        json_respond(response, 202, json_object());
    else
        json_refuse(response, 409, "this takes {\"number\": N}, of a sensor that is running on this machine");
    json_decref(body);
}

/* The body is a list of places, or an object with `places` and a `region`. */
static bool read_places(const struct buffer *body, struct correspondence *places, size_t *count,
                        struct rect *region)
{
    json_t *root = json_loadb((const char *)body->data, body->size, 0, NULL);
    json_t *list = root;
    double box[4];
    if (json_unpack(root, "{so s[FFFF]}", "places", &list, "region", box, box + 1, box + 2, box + 3) == 0)
        *region = (struct rect){(float)box[0], (float)box[1], (float)box[2], (float)box[3]};
    else
        list = root;
    *count = json_array_size(list);
    bool ok =
        json_is_array(list) && *count <= MAX_CALIBRATION_PLACES && region->width >= 1 && region->height >= 1;
    for (size_t i = 0; i < *count && ok; i++)
        ok = json_unpack(json_array_get(list, i), "{s[FF] s[FF]}", "from", &places[i].from.x,
                         &places[i].from.y, "to", &places[i].to.x, &places[i].to.y) == 0;
    json_decref(root);
    return ok;
}

/* It changes nothing. */
static void post_fit(struct site *site, const struct request *request, struct response *response)
{
    struct correspondence places[MAX_CALIBRATION_PLACES];
    size_t count;
    struct rect region = show_stage_rect(engine_draft(site->daemon->engine));
    struct judgement judgement;
    struct error error = {"this takes up to 64 of {\"from\": [x, y], \"to\": [x, y]} in a list"};
    if (!read_places(&request->body, places, &count, &region) ||
        !calibration_judge(places, count, region, &judgement, &error)) {
        json_refuse(response, 400, error.text);
        return;
    }
    json_t *errors = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(errors, thousandths((float)judgement.errors_px[i]));
    json_respond(response, 200,
                 json_pack("{so so sb so ss}", "errors_px", errors, "stage_error_px",
                           thousandths((float)judgement.worst_px), "trusted", !judgement.doubt.text[0],
                           "suspect",
                           judgement.suspect == NO_SUSPECT ? json_null() : json_integer(judgement.suspect),
                           "doubt", judgement.doubt.text));
}

static const struct route {
    const char *path;
    bool is_post;
    void (*answer)(struct site *site, const struct request *request, struct response *response);
} ROUTES[] = {
    {"/api/status", false, get_status},   {"/api/history", false, get_history},
    {"/api/view", false, get_sketch},     {"/metrics", false, get_metrics},
    {"/api/control", true, post_control}, {"/api/save", true, post_save},
    {"/api/revert", true, post_revert},   {"/api/fit", true, post_fit},
    {"/api/learn", true, post_learn},     {"/api/undo", true, post_undo},
    {"/api/picture", false, get_picture}, {"/api/image", false, get_image},
    {"/api/report", false, get_report},   {"/api/report.csv", false, get_report_csv},
};

static const char CONSOLE[] = "/console/";

/* The files are part of the program, so no path leads to the disk. */
static void send_file(const char *name, unsigned status, struct response *response)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (const struct embedded_file *file = CONSOLE_FILES; file->name; file++) {
        for (size_t i = 0; i < COUNT_OF(types) && strcmp(file->name, name) == 0; i++) {
            if (strcmp(strrchr(name, '.'), types[i][0]) == 0) {
                *response = (struct response){status, types[i][1]};
                buffer_bytes(&response->body, file->data, file->size);
                return;
            }
        }
    }
    json_refuse(response, 404, "the console has no such file");
}

static void get_console(const struct request *request, struct response *response)
{
    /* The token moves from the link to a cookie, and out of the address bar. */
    if (strncmp(request->path, CONSOLE, strlen(CONSOLE)) != 0 || request->has_token_in_link) {
        bool is_plain = request->token[strspn(request->token, "0123456789abcdef")] == '\0';
        *response = (struct response){302, "text/plain", CONSOLE, request->has_token_in_link && is_plain};
        return;
    }
    const char *name = request->path + strlen(CONSOLE);
    send_file(*name ? name : "index.html", 200, response);
}

static void on_request(void *context, const struct request *request, struct response *response)
{
    struct site *site = context;
    const struct route *route = NULL;
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++)
        if (strcmp(ROUTES[i].path, request->path) == 0)
            route = &ROUTES[i];
    bool is_console = strncmp(request->path, CONSOLE, strlen(CONSOLE) - 1) == 0 ||
                      (strcmp(request->path, "/") == 0 && request->wants_html && !request->query[0]);

    const char *why;
    unsigned refusal =
        access_judge(&site->access, engine_show(site->daemon->engine), request, !route && !is_console, &why);
    if (refusal == 401 && is_console && request->wants_html)
        send_file("locked.html", refusal, response);
    else if (refusal)
        json_refuse(response, refusal, why);
    else if (request->is_post != (route && route->is_post))
        json_refuse(response, 405, request->is_post ? "this is only read, with GET" : "this takes POST");
    else if (route)
        route->answer(site, request, response);
    else if (is_console)
        get_console(request, response);
    else
        oscquery_answer(site->daemon, request, response);
}

static void *on_open(void *context, const struct request *request)
{
    struct site *site = context;
    const char *why;
    return access_judge(&site->access, engine_show(site->daemon->engine), request, true, &why)
               ? NULL
               : subscriber_open(site->daemon, request->from);
}

struct web_handlers site_handlers(struct site *site)
{
    return (struct web_handlers){
        site, on_request, on_open, subscriber_message, subscriber_write, subscriber_close};
}

bool site_open(struct site *site, struct daemon *daemon, struct error *error)
{
    struct port *port = &daemon->ports[PORT_HTTP];
    site->daemon = daemon;
    access_init(&site->access, !daemon_is_loopback_only(daemon));
    site->web = web_create(&daemon->loop, port, site_handlers(site), error);
    if (site->web)
        access_announce(&site->access, daemon->config.listen.address, port->number);
    return site->web != NULL;
}

void site_tick(void *context)
{
    struct site *site = context;
    uint64_t revision = subscriber_revision(site->daemon->engine);
    if (revision != site->told_revision)
        web_wake_sockets(site->web);
    site->told_revision = revision;
}

void site_close(struct site *site)
{
    if (site->web)
        web_close(site->web);
}

void site_free(struct site *site)
{
    if (site->web)
        web_destroy(site->web);
    buffer_free(&site->sketch);
}
