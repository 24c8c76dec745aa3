#include "render/sound/track.h"

#include "proto/base/memory.h"
#include "render/media/container.h"

#include <libswresample/swresample.h>

/* A decoder needs a little of what comes before. */
static const double RUN_UP_S = 0.5;

struct track {
    struct container in;
    SwrContext *resampler;
    AVFrame *decoded, *ready;
    int64_t offset; /* into `ready`. While it is negative, silence comes first */
    double start_s; /* of the first sample that is wanted; NAN once that has been found */
    bool has_ended;
};

/* With NULL, what the resampler still holds. */
static bool convert(struct track *track, AVFrame *decoded)
{
    av_frame_unref(track->ready);
    track->ready->format = AV_SAMPLE_FMT_FLT;
    track->ready->sample_rate = SAMPLES_PER_SECOND;
    av_channel_layout_default(&track->ready->ch_layout, 2);
    if (decoded && decoded->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(&decoded->ch_layout, decoded->ch_layout.nb_channels);
    return swr_convert_frame(track->resampler, track->ready, decoded) == 0;
}

static bool refill(struct track *track)
{
    if (track->has_ended)
        return false;
    track->offset -= track->ready->nb_samples;
    track->has_ended = !container_decode(&track->in, track->decoded);
    if (track->has_ended)
        return swr_is_initialized(track->resampler) && convert(track, NULL);
    if (!isnan(track->start_s) && track->decoded->best_effort_timestamp != AV_NOPTS_VALUE) {
        double time_s = (double)track->decoded->best_effort_timestamp * av_q2d(track->in.stream->time_base);
        track->offset = llround(av_clipd(track->start_s - time_s, -1e9, 1e9) * SAMPLES_PER_SECOND);
    }
    track->start_s = (double)NAN;
    if (convert(track, track->decoded))
        return true;
    /* Its format may have changed on the way. */
    swr_close(track->resampler);
    return convert(track, track->decoded);
}

size_t track_read(struct track *track, struct sample *out, size_t count)
{
    for (size_t i = 0; i < count; i++, track->offset++) {
        while (!track->ready->nb_samples || track->offset >= track->ready->nb_samples)
            if (!refill(track))
                return i;
        out[i] = track->offset < 0 ? (struct sample){0}
                                   : ((const struct sample *)track->ready->data[0])[track->offset];
    }
    return count;
}

static bool open_file(struct track *track, const char *path, double from_s, struct error *error)
{
    bool is_film = !isnan(track->start_s);
    if (!container_open(&track->in, path, is_film ? "film" : "sound", error))
        return false;
    if (!container_choose(&track->in, AVMEDIA_TYPE_AUDIO))
        return error_set(error, is_film ? "%s" : "it has no sound%s", "");
    if (from_s > RUN_UP_S)
        av_seek_frame(track->in.file, -1, (int64_t)((track->start_s - RUN_UP_S) * AV_TIME_BASE),
                      AVSEEK_FLAG_BACKWARD);
    return container_start(&track->in, NULL, error);
}

struct track *track_open(const char *path, double origin_s, double from_s, struct error *error)
{
    struct track *track = memory_zeroed(1, sizeof *track);
    *track = (struct track){
        .resampler = swr_alloc(), av_frame_alloc(), av_frame_alloc(), .start_s = origin_s + from_s};
    if (open_file(track, path, from_s, error))
        return track;
    track_close(track);
    return NULL;
}

void track_close(struct track *track)
{
    if (!track)
        return;
    swr_free(&track->resampler);
    av_frame_free(&track->decoded);
    av_frame_free(&track->ready);
    container_close(&track->in);
    free(track);
}

bool track_probe(const char *path, struct error *error)
{
    struct sample first;
    struct track *track = track_open(path, (double)NAN, 0, error);
    bool ok = track && (track_read(track, &first, 1) == 1 || error_set(error, "none of it can be decoded"));
    track_close(track);
    return ok;
}
