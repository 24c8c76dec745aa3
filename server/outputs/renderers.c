#include "server/outputs/renderers.h"

#include "proto/wire/packet_writer.h"

#include <linux/sockios.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    FILM_BURST_BYTES = 2 << 20,
    MAX_STALLED_TICKS = 15 * TICKS_PER_SECOND,
    MAX_UNSENT_KERNEL_BYTES = 64 << 10,
    INTRODUCTION_TICKS = 6,
    PEEK_TICKS = TICKS_PER_SECOND / 2,
    STALE_SHOT_TICKS = 3 * TICKS_PER_SECOND,
    MAX_SHOT_BYTES = 256 << 10,
    SLOW_REPORTS = 10,
};

static const float SLOW_SHARE = 0.75f;

struct write {
    uv_write_t request;
    struct chunk *chunk;
};

static void free_renderer(uv_handle_t *handle)
{
    struct renderer *renderer = handle->data;
    buffer_free(&renderer->shot);
    buffer_free(&renderer->coming_shot);
    free(renderer);
}

static void drop(struct renderer *renderer, const char *why)
{
    struct renderers *all = renderer->all;
    if (uv_is_closing((uv_handle_t *)&renderer->tcp))
        return;
    if (why)
        log_throttled(&all->news, LOG_LEVEL_INFO, "renderer %s %s", address_to_text(renderer->address).text,
                      why);
    if (renderer->confirms && !renderer->said_goodbye)
        all->one_is_missing = true;
    TAILQ_REMOVE(&all->list, renderer, link);
    all->count--;
    uv_close((uv_handle_t *)&renderer->tcp, free_renderer);
}

/* A failed write is left to the read callback, which sees the same failure after any goodbye. */
static void on_written(uv_write_t *request, int status)
{
    struct write *write = (struct write *)request;
    struct renderer *renderer = request->handle->data;
    renderer->frames_written += status == 0 && load_u32(write->chunk->bytes.data) == STREAM_FRAME;
    chunk_release(write->chunk);
    free(write);
}

static void write_chunk(void *context, struct chunk *chunk)
{
    struct renderer *renderer = context;
    struct write *write = memory_zeroed(1, sizeof *write);
    write->chunk = chunk_hold(chunk);
    uv_buf_t bytes = {(char *)chunk->bytes.data, chunk->bytes.size};
    renderer->bytes_sent += bytes.len;
    if (uv_write(&write->request, (uv_stream_t *)&renderer->tcp, &bytes, 1, on_written) != 0) {
        chunk_release(chunk);
        free(write);
    }
}

static size_t backlog_of(const struct renderer *renderer)
{
    int fd = -1;
    int unconfirmed = 0;
    uv_fileno((const uv_handle_t *)&renderer->tcp, &fd);
    ioctl(fd, SIOCOUTQ, &unconfirmed);
    return uv_stream_get_write_queue_size((const uv_stream_t *)&renderer->tcp) + (size_t)unconfirmed;
}

static void send_frame(struct renderer *renderer)
{
    struct sink sink = {write_chunk, renderer};
    size_t allowance = flow_allowance(&renderer->flow, backlog_of(renderer));
    encoder_send(renderer->all->encoder, &renderer->peer, sink);
    if (renderer->is_peeked_at && renderer->all->tick - renderer->peek_tick >= PEEK_TICKS) {
        chunk_send(chunk_begin(STREAM_PEEK), sink);
        renderer->peek_tick = renderer->all->tick;
        renderer->is_peeked_at = false;
    }
    if (encoder_send_assets(renderer->all->encoder, &renderer->peer, allowance, sink) < allowance)
        flow_rest(&renderer->flow);
}

/* A big image on a slow link is progress too. */
static bool has_stalled(struct renderer *renderer, bool is_admitted)
{
    size_t unwritten = uv_stream_get_write_queue_size((uv_stream_t *)&renderer->tcp);
    renderer->stalled_ticks =
        is_admitted || unwritten < renderer->unwritten_bytes ? 0 : renderer->stalled_ticks + 1;
    renderer->unwritten_bytes = unwritten;
    /* Its last word no longer holds. */
    if (renderer->stalled_ticks > TICKS_PER_SECOND) {
        renderer->report.frames_per_s = 0;
        renderer->lag_ms = (float)renderer->stalled_ticks * TICK_S * 1000;
    }
    return renderer->stalled_ticks > MAX_STALLED_TICKS;
}

static bool says_it_lacks_device(const struct renderer *renderer)
{
    for (const struct remark *remark = renderer->remarks; remark < renderer->remarks + MAX_REMARKS; remark++)
        if (strstr(remark->text, REMARK_NO_SOUND_DEVICE))
            return true;
    return false;
}

/* Only those with windows take assets ahead. */
static int fitness_to_be_heard(const struct renderer *renderer)
{
    return 2 * !renderer->lacks_device + ((renderer->peer.abilities & ABLE_ASSETS) != 0);
}

/* Of the fittest, the one that came first. */
static const struct renderer *choose_audible(const struct renderers *all, const char *screen)
{
    const struct renderer *chosen = NULL;
    for (const struct renderer *r = TAILQ_FIRST(&all->list); r; r = TAILQ_NEXT(r, link)) {
        if (!(r->peer.abilities & ABLE_SOUND) || (screen && strcmp(r->report.screen, screen) != 0))
            continue;
        if (!chosen || fitness_to_be_heard(r) > fitness_to_be_heard(chosen))
            chosen = r;
    }
    return chosen;
}

static void tell_whether_audible(struct renderer *renderer, bool is_audible)
{
    if (renderer->is_audible)
        renderer->lacks_device = says_it_lacks_device(renderer);
    if (renderer->is_audible == is_audible || !renderer->peer.is_greeted)
        return;
    struct chunk *chunk = chunk_begin(STREAM_AUDIBLE);
    buffer_u8(&chunk->bytes, is_audible);
    chunk_send(chunk, (struct sink){write_chunk, renderer});
    renderer->is_audible = is_audible;
}

void renderers_publish(struct renderers *all, const struct frame *frame, const char *audible_screen)
{
    const struct renderer *audible = choose_audible(all, audible_screen);
    all->tick = frame->tick;
    all->last_heard_tick = audible || all->count == 0 ? frame->tick : all->last_heard_tick;
    all->last_watched_tick = all->count > 0 ? frame->tick : all->last_watched_tick;
    /* The first frame after a pause has no velocities, and would be drawn without streaks or colour. */
    if (all->count == 0 || !encoder_advance(all->encoder, frame))
        return;
    for (struct renderer *renderer = TAILQ_FIRST(&all->list), *next; renderer; renderer = next) {
        next = TAILQ_NEXT(renderer, link);
        if (renderer->awaited_ticks < INTRODUCTION_TICKS) {
            renderer->awaited_ticks++;
            continue;
        }
        tell_whether_audible(renderer, renderer == audible);
        size_t room = backlog_of(renderer) < FILM_BURST_BYTES ? FILM_BURST_BYTES : 0;
        bool is_ready =
            encoder_send_films(all->encoder, &renderer->peer, room, (struct sink){write_chunk, renderer});
        /* No renderer is believed about frames that have not left. */
        bool lags = renderer->confirms && renderer->frames_seen < renderer->frames_written;
        bool is_admitted =
            is_ready && flow_admit(&renderer->flow, lags ? renderer->frames_seen : renderer->frames_written);
        if (is_admitted)
            send_frame(renderer);
        if (has_stalled(renderer, is_admitted || (!is_ready && room > 0)))
            drop(renderer, "has stopped taking frames, and was disconnected");
    }
}

/* The mouse enters by the same door as any tracker. */
static void take_pointer(struct renderer *renderer, bool is_in, vec2 at)
{
    struct buffer packet = {0};
    packet_write_alone("/scoot/pointer", is_in ? "ff" : "", (union osc_value[]){{.f = at.x}, {.f = at.y}},
                       &packet);
    renderer->all->on_input(
        renderer->all->context,
        &(struct input){INPUT_PACKET, .packet = {PACKET_OSC, renderer->address, packet.data, packet.size}});
    buffer_free(&packet);
}

const struct buffer *renderers_peek(struct renderers *all, uint64_t number)
{
    struct renderer *renderer = TAILQ_FIRST(&all->list);
    while (renderer && renderer->number != number)
        renderer = TAILQ_NEXT(renderer, link);
    if (!renderer)
        return NULL;
    renderer->is_peeked_at = true;
    return renderer->shot.size > 0 && all->tick - renderer->shot_tick < STALE_SHOT_TICKS ? &renderer->shot
                                                                                         : NULL;
}

static void take_shot(struct renderer *renderer, const struct reply *reply)
{
    struct buffer *coming = &renderer->coming_shot;
    if (reply->shot.offset == 0)
        coming->size = 0;
    if (reply->shot.offset != coming->size || coming->size > MAX_SHOT_BYTES)
        return;
    buffer_bytes(coming, reply->shot.bytes.at, reply->shot.bytes.left);
    if (coming->size != reply->shot.total)
        return;
    buffer_free(&renderer->shot);
    renderer->shot = *coming;
    renderer->shot_tick = renderer->all->tick;
    *coming = (struct buffer){0};
}

bool renderer_is_slow(const struct renderer *renderer)
{
    return renderer->slow_reports == SLOW_REPORTS;
}

static void take_report(struct renderer *renderer, const struct renderer_report *report)
{
    double lag_ticks = (double)renderer->all->tick - report->shown_tick;
    renderer->report = *report;
    renderer->lag_ms = greater((float)lag_ticks * TICK_S * 1000, 0);
    bool is_slow = report->frames_per_s < SLOW_SHARE * report->due_per_s;
    renderer->slow_reports = is_slow ? renderer->slow_reports + !renderer_is_slow(renderer) : 0;
}

static void take_reply(struct renderer *renderer, const struct reply *reply)
{
    if (reply->type == STREAM_SEEN) {
        if (!renderer->confirms)
            renderer->all->one_is_missing = false;
        renderer->confirms = true;
        renderer->frames_seen = reply->frames_seen;
    } else if (reply->type == STREAM_REPORT) {
        take_report(renderer, &reply->report);
    } else if (reply->type == STREAM_REMARK) {
        renderer->remarks[reply->says.place] = reply->says.remark;
    } else if (reply->type == STREAM_SHOT) {
        take_shot(renderer, reply);
    } else if (reply->type == STREAM_ABLE) {
        /* Frames without a list have made it forget what it said that it held. */
        if (renderer->peer.is_greeted && reply->abilities & ~renderer->peer.abilities)
            renderer->peer.supply.count = renderer->peer.supply.stamp = 0;
        renderer->peer.abilities |= reply->abilities;
        renderer->awaited_ticks = INTRODUCTION_TICKS;
    } else if (reply->type == STREAM_HAVE) {
        for (size_t i = 0; i < reply->assets.count && !renderer->peer.is_greeted; i++)
            supply_note_held(&renderer->peer.supply, reply->assets.ids[i]);
    } else if (reply->type == STREAM_POINTER) {
        take_pointer(renderer, reply->pointer.is_in, reply->pointer.at);
    } else if (reply->type == STREAM_GOODBYE) {
        renderer->said_goodbye = true;
    }
}

static void lend_inbox(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    struct renderer *renderer = handle->data;
    *buffer = (uv_buf_t){(char *)renderer->inbox + renderer->inbox_size,
                         sizeof renderer->inbox - renderer->inbox_size};
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    struct renderer *renderer = stream->data;
    if (size < 0) {
        drop(renderer, renderer->said_goodbye ? "has quit" : "has gone");
        return;
    }
    struct reader in = reader_over(renderer->inbox, renderer->inbox_size + (size_t)size);
    struct envelope message;
    struct reply reply;
    while (envelope_read(&in, &message))
        if (reply_read(&reply, message))
            take_reply(renderer, &reply);
    memmove(renderer->inbox, in.at, in.left);
    renderer->inbox_size = in.left;
    if (message.length > sizeof renderer->inbox - ENVELOPE_BYTES)
        drop(renderer, "is not a renderer, and was disconnected; is a tracker aimed at the stream port?");
}

static void on_accept(void *context, int fd, struct address from)
{
    struct renderers *all = context;
    if (all->count == MAX_RENDERERS) {
        all->refused++;
        log_throttled(&all->complaints, LOG_LEVEL_WARNING,
                      "refused %s: there are more renderers than the limit of %d", address_to_text(from).text,
                      MAX_RENDERERS);
        uint8_t refusal[ENVELOPE_BYTES] = {0};
        store_u32(refusal, STREAM_REFUSAL);
        send(fd, refusal, sizeof refusal, MSG_NOSIGNAL);
        close(fd);
        return;
    }
    struct renderer *renderer = memory_zeroed(1, sizeof *renderer);
    renderer->all = all;
    renderer->address = from;
    renderer->number = ++all->accepted;
    flow_rest(&renderer->flow);
    TAILQ_INSERT_TAIL(&all->list, renderer, link);
    all->count++;
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){MAX_UNSENT_KERNEL_BYTES}, sizeof(int));
    port_adopt(all->loop, &renderer->tcp, fd);
    renderer->tcp.data = renderer;
    uv_read_start((uv_stream_t *)&renderer->tcp, lend_inbox, on_read);
    log_throttled(&all->news, LOG_LEVEL_INFO, "renderer %s has connected", address_to_text(from).text);
}

void renderers_open(struct renderers *all, uv_loop_t *loop, struct port *port, input_handler *on_input,
                    void *context)
{
    *all = (struct renderers){
        .loop = loop, .encoder = encoder_create(), .on_input = on_input, .context = context};
    TAILQ_INIT(&all->list);
    port_accept(port, loop, on_accept, all);
}

void renderers_close(struct renderers *all)
{
    while (!TAILQ_EMPTY(&all->list))
        drop(TAILQ_FIRST(&all->list), NULL);
    encoder_destroy(all->encoder);
}
