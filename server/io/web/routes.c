#include "server/io/web/routes.h"

#include "proto/base/embedded.h"
#include "server/io/web/oscquery.h"
#include "server/io/web/status.h"
#include "server/io/web/subscriber.h"

extern const struct embedded_file CONSOLE_FILES[];

/* However many consoles are open, the stage is sketched no more often than this. */
enum { VIEW_TICKS = TICKS_PER_SECOND / 10, MAX_FIT_POINTS = 64 };

static void get_status(struct daemon *daemon, const struct request *request, struct response *response)
{
    json_respond(response, 200, status_json(daemon));
}

static void get_history(struct daemon *daemon, const struct request *request, struct response *response)
{
    json_respond(response, 200, history_json(daemon));
}

static void get_view(struct daemon *daemon, const struct request *request, struct response *response)
{
    if (daemon->view.size == 0 || daemon->engine->tick - daemon->view_tick >= VIEW_TICKS) {
        daemon->view.size = 0;
        daemon->view_tick = daemon->engine->tick;
        view_write(daemon->engine, &daemon->view);
    }
    *response = (struct response){200, "application/json"};
    buffer_bytes(&response->body, daemon->view.data, daemon->view.size);
}

static void get_metrics(struct daemon *daemon, const struct request *request, struct response *response)
{
    *response = (struct response){200, "text/plain; version=0.0.4; charset=utf-8"};
    metrics_write(daemon, &response->body);
}

/* The port is left out: a browser uses several, and its finger on the stage should be one visitor. */
static void post_control(struct daemon *daemon, const struct request *request, struct response *response)
{
    struct fault fault;
    struct input input = {
        .kind = INPUT_CONTROL,
        .packet = {PACKET_JSON, {request->from.host}, request->body.data, request->body.size}};
    uint64_t ignored_before = daemon->engine->tracker.ignored;
    if (!daemon_input(daemon, &input, &fault))
        json_refuse(response, 400, fault.cause.text);
    else if (daemon->engine->tracker.ignored > ignored_before)
        json_refuse(response, 400,
                    "an address starts with /scoot/, and count, hit and the events are read only");
    else
        json_respond(response, 200, json_pack("{so}", "changes", whole(daemon->engine->show_changes)));
}

static void post_save(struct daemon *daemon, const struct request *request, struct response *response)
{
    keeper_save(daemon->keeper);
    json_respond(response, 202, json_object());
}

static void post_revert(struct daemon *daemon, const struct request *request, struct response *response)
{
    keeper_reload(daemon->keeper, true);
    json_respond(response, 202, json_object());
}

/* Changes nothing: it says how far from its target each point of a calibration would land. */
static void post_fit(struct daemon *daemon, const struct request *request, struct response *response)
{
    json_t *list = json_loadb((const char *)request->body.data, request->body.size, 0, NULL);
    struct correspondence pairs[MAX_FIT_POINTS];
    size_t count = 0;
    for (struct correspondence *pair = pairs;
         count < MAX_FIT_POINTS &&
         json_unpack(json_array_get(list, count), "{s[FF] s[FF]}", "from", &pair->from.x, &pair->from.y, "to",
                     &pair->to.x, &pair->to.y) == 0;
         pair++)
        count++;
    struct homography fit;
    struct error error = {"this takes up to 64 of {\"from\": [x, y], \"to\": [x, y]} in a list"};
    bool ok =
        json_is_array(list) && count == json_array_size(list) && homography_fit(&fit, pairs, count, &error);
    json_decref(list);
    if (!ok) {
        json_refuse(response, 400, error.text);
        return;
    }
    json_t *errors = json_array();
    for (size_t i = 0; i < count; i++) {
        struct point2 at;
        homography_apply(&fit, pairs[i].from, &at);
        json_array_append_new(
            errors, thousandths((float)fmin(hypot(at.x - pairs[i].to.x, at.y - pairs[i].to.y), 1e9)));
    }
    json_respond(response, 200, json_pack("{so}", "errors_px", errors));
}

static const struct route {
    const char *path;
    bool is_post;
    void (*answer)(struct daemon *daemon, const struct request *request, struct response *response);
} ROUTES[] = {
    {"/api/status", false, get_status}, {"/api/history", false, get_history}, {"/api/view", false, get_view},
    {"/metrics", false, get_metrics},   {"/api/control", true, post_control}, {"/api/save", true, post_save},
    {"/api/revert", true, post_revert}, {"/api/fit", true, post_fit},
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
    struct daemon *daemon = context;
    const struct route *route = NULL;
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++)
        if (strcmp(ROUTES[i].path, request->path) == 0)
            route = &ROUTES[i];
    bool is_console = strncmp(request->path, CONSOLE, strlen(CONSOLE) - 1) == 0 ||
                      (strcmp(request->path, "/") == 0 && request->wants_html && !request->query[0]);

    const char *why;
    unsigned refusal =
        access_judge(&daemon->access, daemon->engine->show, request, !route && !is_console, &why);
    if (refusal == 401 && is_console && request->wants_html)
        send_file("locked.html", refusal, response);
    else if (refusal)
        json_refuse(response, refusal, why);
    else if (request->is_post != (route && route->is_post))
        json_refuse(response, 405, request->is_post ? "this is only read, with GET" : "this takes POST");
    else if (route)
        route->answer(daemon, request, response);
    else if (is_console)
        get_console(request, response);
    else
        oscquery_answer(daemon, request, response);
}

static void *on_open(void *context, const struct request *request)
{
    struct daemon *daemon = context;
    const char *why;
    return access_judge(&daemon->access, daemon->engine->show, request, true, &why)
               ? NULL
               : subscriber_open(daemon, request->from);
}

struct web_handlers routes_for(struct daemon *daemon)
{
    return (struct web_handlers){daemon,           on_request,      on_open, subscriber_message,
                                 subscriber_write, subscriber_close};
}

void routes_tick(struct daemon *daemon)
{
    uint64_t revision = subscriber_revision(daemon->engine);
    if (revision != daemon->told_revision)
        web_wake_sockets(daemon->web);
    daemon->told_revision = revision;
}
