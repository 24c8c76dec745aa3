/* HTTP requests and WebSocket messages, as libwebsockets hands them over, into a daemon that has no sockets.
 * Each part is a byte of FUZZ_WEB flags; then the path, query, Host, Origin and token on a line each; then a
 * body. */
#include "server/web/site.h"
#include "tests/fuzz/fuzz.h"

#include <jansson.h>
#include <string.h>

enum { MAX_REQUESTS = 12 };

static const char SHOW[] = "<show><stage width='320' height='180'/><nodes max='4'/>"
                           "<source name='camera'><range x='0 9'/></source>"
                           "<zone name='door' points='0,0 160,0 160,180'/><screen name='left'/>"
                           "<scene name='a'><flinch count='4'/></scene><scene name='b'/></show>";

static struct site site;

static void read_line(struct reader *in, char *out, size_t capacity)
{
    const uint8_t *end = memchr(in->at, '\n', in->left);
    size_t length = end ? (size_t)(end - in->at) : in->left;
    memcpy(out, in->at, length < capacity ? length : capacity - 1);
    reader_bytes(in, length + (end != NULL));
}

static struct request read_request(uint8_t flags, struct reader in)
{
    struct request request = {
        .from = {flags & FUZZ_WEB_REMOTE ? host_from_ipv4((uint8_t[]){192, 0, 2, 1}) : HOST_LOOPBACK},
        .is_post = flags & FUZZ_WEB_POST,
        .wants_html = flags & FUZZ_WEB_HTML,
        .has_token_in_link = flags & FUZZ_WEB_LINK};
    read_line(&in, request.path, sizeof request.path);
    read_line(&in, request.query, sizeof request.query);
    read_line(&in, request.host, sizeof request.host);
    read_line(&in, request.origin, sizeof request.origin);
    read_line(&in, request.token, sizeof request.token);
    request.body = (struct buffer){fuzz_exact_copy(in.at, in.left), in.left, in.left};
    return request;
}

static bool is_stranger(const struct daemon *daemon, const struct request *request)
{
    return !host_is_loopback(request->from.host) && strcmp(request->token, FUZZ_TOKEN) != 0 &&
           !show_allows(daemon->engine->show, request->from.host);
}

static void ask(struct daemon *daemon, const struct request *request)
{
    bool must_refuse = is_stranger(daemon, request);
    uint64_t hash = engine_hash(daemon->engine);
    uint64_t changes = daemon->engine->drafts;
    struct response response = {404, "text/plain"};
    site_handlers(&site).on_request(&site, request, &response);

    assert(!must_refuse || response.status == 401 || response.status == 403);
    if (must_refuse || !request->is_post)
        assert(engine_hash(daemon->engine) == hash && daemon->engine->drafts == changes);
    if (strcmp(response.content_type, "application/json") == 0) {
        json_t *value = json_loadb((const char *)response.body.data, response.body.size, 0, NULL);
        assert(value);
        json_decref(value);
    }
    buffer_free(&response.body);
}

/* Returns the socket, which the first request that is let in opens. */
static void *say(struct daemon *daemon, void *socket, const struct request *request)
{
    struct web_handlers handlers = site_handlers(&site);
    if (!socket) {
        socket = handlers.on_open(&site, request);
        assert(!socket || !is_stranger(daemon, request));
    }
    if (socket)
        handlers.on_message(socket, request->is_post, &request->body);
    return socket;
}

static void listen_to(struct daemon *daemon, void *socket)
{
    struct buffer message = {0};
    struct packet packet = {0};
    do {
        message.size = 0;
        site_handlers(&site).on_writable(socket, &message);
        assert(message.size == 0 ||
               packet_decode(&packet, PACKET_OSC, message.data, message.size, &(struct fault){0}));
    } while (message.size > 0);
    packet_free(&packet);
    buffer_free(&message);
}

static void serve(struct daemon *daemon, struct reader in)
{
    void *socket = NULL;
    struct reader part;
    for (int count = 0; count < MAX_REQUESTS && fuzz_next_part(&in, &part); count++) {
        uint8_t flags = reader_u8(&part);
        struct request request = read_request(flags, part);
        struct arrival control = {flags & FUZZ_WEB_SOCKET ? PACKET_OSC : PACKET_JSON, request.from,
                                  request.body.data, request.body.size};
        bool is_quick = fuzz_stays_small(daemon->engine, &control);
        if (is_quick && flags & FUZZ_WEB_SOCKET)
            socket = say(daemon, socket, &request);
        else if (is_quick)
            ask(daemon, &request);
        buffer_free(&request.body);
        engine_tick(daemon->engine);
        if (socket)
            listen_to(daemon, socket);
    }
    if (socket)
        site_handlers(&site).on_close(socket);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct show *show = fuzz_read_show(reader_over(SHOW, sizeof SHOW - 1), (struct reader){0});
    assert(show);
    struct daemon daemon = {.engine = engine_create(show, (struct engine_config){simd_widest()}, &error),
                            .links = &(struct links){0}};
    site = (struct site){&daemon, .access = {FUZZ_TOKEN, "gallery"}};
    TAILQ_INIT(&daemon.renderers.list);
    daemon.damper = (struct damper){daemon.engine, daemon_take_now, &daemon};
    daemon.keeper = keeper_create(NULL, NULL, daemon.engine, daemon_take, &daemon);
    serve(&daemon, reader_over(data, size));
    damper_free(&daemon.damper);
    undo_free(&daemon.undo);
    keeper_destroy(daemon.keeper);
    site_free(&site);
    engine_destroy(daemon.engine);
    return 0;
}
