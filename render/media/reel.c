#include "render/media/reel.h"

#include "proto/base/memory.h"
#include "proto/limits.h"
#include "render/media/container.h"
#include "render/media/hdr.h"

#include <libavutil/avstring.h>
#include <libswscale/swscale.h>

enum { SCALER_OVERHANG_BYTES = 128, LEAST_HD_HEIGHT = 600 };

static const double TAIL_S = 3, SHORTFALL_S = 0.5;

struct reel {
    struct container in;
    AVFrame *frame, *next; /* a frame ends where the next begins */
    struct span span;
    double lap, length_s;
    int64_t first_stamp;
    double delay_s; /* of its frames' times behind its packets' */
    int orientation;
    struct SwsContext *scaler;
    struct hdr *hdr; /* or NULL */
};

static int orientation_of(const AVStream *stream)
{
#if LIBAVCODEC_VERSION_MAJOR >= 61
    const AVPacketSideData *data = av_packet_side_data_get(
        stream->codecpar->coded_side_data, stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    const void *matrix = data ? data->data : NULL;
#else
    const void *matrix = av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif
    const int32_t *m = matrix ? matrix : (const int32_t[]){1, 0, 0, 0, 1};
    /* Exif's numbers, by whether it is transposed, and then mirrored across and down. */
    static const int orientations[2][2][2] = {{{1, 4}, {2, 3}}, {{5, 8}, {6, 7}}};
    bool is_transposed = llabs(m[1]) > llabs(m[0]);
    return orientations[is_transposed][m[is_transposed ? 3 : 0] < 0][m[is_transposed ? 1 : 4] < 0];
}

/* Some containers have no index, and can only be searched, which may overshoot. */
static void wind_file(const struct reel *reel, double within_s)
{
    double stamp = (double)reel->first_stamp + within_s / av_q2d(reel->in.stream->time_base);
    if (within_s <= 0 && reel->in.file->iformat->flags & AVFMT_TS_DISCONT)
        av_seek_frame(reel->in.file, -1, 0, AVSEEK_FLAG_BYTE);
    else
        av_seek_frame(reel->in.file, reel->in.stream->index, (int64_t)fmin(fmax(stamp, -1e18), 1e18),
                      AVSEEK_FLAG_BACKWARD);
}

/* When its picture ends, and when the last of its streams does. */
struct ending {
    double picture_s, all_s;
};

static struct ending read_to_end(const struct reel *reel, double from_s)
{
    struct ending ending = {-HUGE_VAL, -HUGE_VAL};
    double frame_s = av_q2d(av_inv_q(av_guess_frame_rate(reel->in.file, reel->in.stream, NULL)));
    wind_file(reel, from_s);
    for (AVPacket *packet = reel->in.packet; av_read_frame(reel->in.file, packet) == 0;
         av_packet_unref(packet)) {
        bool is_picture = packet->stream_index == reel->in.stream->index;
        double unit_s = av_q2d(reel->in.file->streams[packet->stream_index]->time_base);
        double start_s = (double)(packet->pts == AV_NOPTS_VALUE ? packet->dts : packet->pts) * unit_s;
        double end_s =
            start_s + fmax((double)packet->duration * unit_s, is_picture && frame_s < 1 ? frame_s : 0);
        ending = (struct ending){is_picture ? fmax(ending.picture_s, end_s) : ending.picture_s,
                                 fmax(ending.all_s, end_s)};
    }
    return ending.picture_s < 0 && from_s > 0 ? read_to_end(reel, 0) : ending;
}

/* Sets its length, and returns false if it is cut short. Only a QuickTime or MP4 file says how long its
 * picture is. Others count their sound too, or guess. */
static bool measure(struct reel *reel)
{
    AVStream *stream = reel->in.stream;
    double unit_s = av_q2d(stream->time_base);
    if (av_match_name("mov", reel->in.file->iformat->name) && stream->duration > 0) {
        const AVIndexEntry *last =
            avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
        reel->length_s = (double)stream->duration * unit_s;
        return !last || last->pos + last->size <= avio_size(reel->in.file->pb);
    }
    double said_s = fmax((double)reel->in.file->duration / AV_TIME_BASE, (double)stream->nb_frames * unit_s);
    struct ending ending = read_to_end(reel, fmax(said_s - TAIL_S, 0));
    reel->length_s = ending.picture_s - (double)reel->first_stamp * unit_s;
    return ending.all_s > said_s - SHORTFALL_S ||
           reel->in.file->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE;
}

static bool open_file(struct reel *reel, const char *path, struct error *error)
{
    if (!container_open(&reel->in, path, "film", error))
        return false;
    if (!container_choose(&reel->in, AVMEDIA_TYPE_VIDEO))
        return error_set(error, "it has no picture");
    reel->first_stamp = reel->in.stream->start_time == AV_NOPTS_VALUE ? 0 : reel->in.stream->start_time;
    reel->orientation = orientation_of(reel->in.stream);
    if (!measure(reel))
        return error_set(error, "it is cut short");
    reel->length_s = fmax(reel->length_s, (double)TICK_S);
    return true;
}

static bool open_decoder(struct reel *reel, struct error *error)
{
    const AVCodecParameters *kind = reel->in.stream->codecpar;
    if (kind->width > MAX_IMAGE_SIDE_PX || kind->height > MAX_IMAGE_SIDE_PX)
        return error_set(error, "it is %dx%d, past the limit of %d px a side", kind->width, kind->height,
                         MAX_IMAGE_SIDE_PX);
    /* Only libvpx reads the alpha of a WebM. */
    const AVCodec *codec =
        av_dict_get(reel->in.stream->metadata, "alpha_mode", NULL, 0)
            ? avcodec_find_decoder_by_name(kind->codec_id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9")
            : NULL;
    return container_start(&reel->in, codec, error);
}

static double time_of_next(const struct reel *reel)
{
    int64_t stamp = reel->next->best_effort_timestamp;
    if (stamp == AV_NOPTS_VALUE)
        return reel->span.end_s + av_q2d(av_inv_q(av_guess_frame_rate(reel->in.file, reel->in.stream, NULL)));
    return reel->lap * reel->length_s - reel->delay_s +
           ((double)stamp - (double)reel->first_stamp) * av_q2d(reel->in.stream->time_base);
}

/* Decodes a frame that is no later than that time of this lap. */
static bool wind_to(struct reel *reel, double within_s, struct error *error)
{
    double lap_s = reel->lap * reel->length_s;
    for (int tries = 0;; tries++) {
        double from_s = fmax(within_s - (exp2(tries) - 1), 0);
        wind_file(reel, from_s);
        avcodec_flush_buffers(reel->in.decoder);
        reel->in.awaits_key = from_s > 0;
        reel->span.end_s = lap_s;
        bool is_decoded = container_decode(&reel->in, reel->next);
        if (from_s == 0)
            return is_decoded || error_set(error, "none of its frames can be decoded");
        if (is_decoded && time_of_next(reel) <= lap_s + within_s) {
            reel->span.end_s = fmax(time_of_next(reel), lap_s);
            return true;
        }
    }
}

static bool start(struct reel *reel, struct error *error)
{
    if (!wind_to(reel, 0, error))
        return false;
    if (reel->next->pts == AV_NOPTS_VALUE && reel->next->best_effort_timestamp != AV_NOPTS_VALUE)
        reel->delay_s = time_of_next(reel);
    return reel_advance(reel, error);
}

bool reel_advance(struct reel *reel, struct error *error)
{
    FFSWAP(AVFrame *, reel->frame, reel->next);
    reel->span.start_s = reel->span.end_s;
    if (container_decode(&reel->in, reel->next) && time_of_next(reel) < (reel->lap + 1) * reel->length_s) {
        reel->span.end_s = fmax(time_of_next(reel), reel->span.start_s);
        return true;
    }
    reel->lap++;
    return wind_to(reel, 0, error);
}

bool reel_seek(struct reel *reel, double time_s, struct error *error)
{
    reel->lap = floor(time_s / reel->length_s);
    return wind_to(reel, time_s - reel->lap * reel->length_s, error) && reel_advance(reel, error);
}

struct reel *reel_open(const char *path, struct error *error)
{
    struct reel *reel = memory_zeroed(1, sizeof *reel);
    *reel = (struct reel){.frame = av_frame_alloc(), av_frame_alloc()};
    if (open_file(reel, path, error) && open_decoder(reel, error) && start(reel, error))
        return reel;
    reel_close(reel);
    return NULL;
}

bool reel_measure(const char *path, struct span *span, struct error *error)
{
    struct reel *reel = memory_zeroed(1, sizeof *reel);
    bool ok = open_file(reel, path, error);
    span->start_s = ok ? (double)reel->first_stamp * av_q2d(reel->in.stream->time_base) : 0;
    span->end_s = span->start_s + reel->length_s;
    reel_close(reel);
    return ok;
}

void reel_close(struct reel *reel)
{
    sws_freeContext(reel->scaler);
    hdr_destroy(reel->hdr);
    av_frame_free(&reel->frame);
    av_frame_free(&reel->next);
    container_close(&reel->in);
    free(reel);
}

struct span reel_span(const struct reel *reel)
{
    return reel->span;
}

static void follow_frame(struct reel *reel)
{
    const AVFrame *frame = reel->frame;
    /* The quick way works in steps of 16 pixels, and would leave out the rest of a row. */
    int way = frame->width % 16 || frame->height % 2 ? SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT
                                                     : SWS_BILINEAR;
    /* HAP fills in the fourth byte all the same, and a plain copy is much quicker. */
    bool is_opaque_rgba = reel->in.decoder->codec_id == AV_CODEC_ID_HAP && frame->format == AV_PIX_FMT_RGB0;
    reel->scaler = sws_getCachedContext(reel->scaler, frame->width, frame->height,
                                        is_opaque_rgba ? AV_PIX_FMT_RGBA : frame->format, frame->width,
                                        frame->height, AV_PIX_FMT_RGBA, way, NULL, NULL, NULL);
    int guess = frame->height >= LEAST_HD_HEIGHT || frame->width > 1024 ? SWS_CS_ITU709 : SWS_CS_ITU601;
    const int *matrix =
        sws_getCoefficients(frame->colorspace == AVCOL_SPC_UNSPECIFIED ? guess : (int)frame->colorspace);
    if (reel->scaler)
        sws_setColorspaceDetails(reel->scaler, matrix, frame->color_range == AVCOL_RANGE_JPEG, matrix, 1, 0,
                                 1 << 16, 1 << 16);
}

struct bitmap reel_print(struct reel *reel, struct bitmap spare)
{
    const AVFrame *frame = reel->frame;
    struct bitmap picture = {frame->width, frame->height};
    picture.pixels = memory_resize(spare.pixels, bitmap_size(&picture) + SCALER_OVERHANG_BYTES, 1);
    follow_frame(reel);
    if (reel->scaler)
        sws_scale(reel->scaler, (const uint8_t *const *)frame->data, frame->linesize, 0, frame->height,
                  (uint8_t *[4]){picture.pixels}, (int[4]){4 * picture.width});
    else
        memset(picture.pixels, 0, bitmap_size(&picture));
    bool is_hlg = frame->color_trc == AVCOL_TRC_ARIB_STD_B67;
    if (is_hlg || frame->color_trc == AVCOL_TRC_SMPTE2084) {
        reel->hdr = reel->hdr ? reel->hdr : hdr_create(is_hlg);
        hdr_to_srgb(reel->hdr, &picture);
    }
    bitmap_orient(&picture, reel->orientation);
    return picture;
}

vec2 reel_proportions(const struct reel *reel)
{
    AVRational pixel = av_guess_sample_aspect_ratio(reel->in.file, reel->in.stream, reel->frame);
    vec2 size = {(float)reel->frame->width * (pixel.num > 0 ? (float)av_q2d(pixel) : 1),
                 (float)reel->frame->height};
    return reel->orientation >= 5 ? (vec2){size.y, size.x} : size;
}
