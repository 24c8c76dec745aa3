/* A webcam, a network camera or a video's file, as small pictures. */
#include "proto/base/memory.h"
#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "sense/camera/webcam.h"
#include "sense/sensor.h"

#include <ctype.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>

enum { MOST_PIXELS = 384 * 288, MOST_SIDE = 2048, PATIENCE_S = 6, SCALER_OVERHANG_BYTES = 128 };

struct camera {
    struct sensor sensor;
    const char *name;
    struct webcam webcam;
    AVFormatContext *stream; /* in place of that */
    int index;
    int64_t until_us; /* for which libav may wait */
    AVCodecContext *decoder;
    AVPacket *packet;
    AVFrame *frame;
    struct SwsContext *scaler;
    struct picture picture;
    uint8_t *pixels;
    int64_t first_stamp, frame_count;
    double time_s;
};

static int has_waited_enough(void *context)
{
    const struct camera *camera = context;
    return !camera->sensor.is_file && clock_now_us() > camera->until_us;
}

/* It goes after the user's name, and nowhere but to libav, which is told to log nothing. */
static bool add_password(const struct sensor_name *name, const char *password_path, struct buffer *address,
                         struct error *error)
{
    if (!name->user_end)
        return error_set(error, "%s names no user for its password. Write rtsp://USER@HOST/PATH",
                         name->where);
    char *password = file_read_password(password_path, error);
    if (!password)
        return false;
    buffer_printf(address, "%.*s:", (int)(name->user_end - name->where), name->where);
    /* libav has little room for it, so no more is escaped than need be. */
    for (const unsigned char *at = (unsigned char *)password; *at; at++)
        buffer_printf(address, isalnum(*at) ? "%c" : "%%%02X", *at);
    buffer_printf(address, "%s", name->user_end);
    free(password);
    return true;
}

static bool refuse_stream(const struct camera *camera, int status, struct error *error)
{
    const char *cure = camera->sensor.is_file ? "Check its name, and that it is a video"
                       : status == AVERROR_HTTP_UNAUTHORIZED || status == AVERROR_HTTP_FORBIDDEN
                           ? "Check its user's name, and the password in its file"
                           : "Check its address, its cable and its power";
    return error_set(error, "%s cannot be read: %s. %s", camera->name,
                     status == AVERROR_EXIT ? "it does not answer" : av_err2str(status), cure);
}

static bool open_stream(struct camera *camera, const struct sensor_name *name, const char *password_path,
                        AVCodecParameters *format, struct error *error)
{
    struct buffer address = {0};
    bool is_file = camera->sensor.is_file;
    if (is_file || !password_path)
        buffer_printf(&address, "%s%s", is_file ? "file:" : "", camera->name);
    else if (!add_password(name, password_path, &address, error))
        return false;
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", is_file ? "file" : "tcp,tls,udp,rtp", 0);
    av_dict_parse_string(
        &options, is_file ? "" : "rtsp_flags=prefer_tcp,allowed_media_types=video,analyzeduration=500000",
        "=", ",", 0);
    camera->stream = avformat_alloc_context();
    camera->stream->interrupt_callback = (AVIOInterruptCB){has_waited_enough, camera};
    int status = avformat_open_input(&camera->stream, buffer_text(&address), NULL, &options);
    status = status < 0 ? status : avformat_find_stream_info(camera->stream, NULL);
    camera->index =
        status < 0 ? status : av_find_best_stream(camera->stream, AVMEDIA_TYPE_VIDEO, -1, -1, NULL, 0);
    av_dict_free(&options);
    buffer_free(&address);
    return camera->index < 0
               ? refuse_stream(camera, camera->index, error)
               : avcodec_parameters_copy(format, camera->stream->streams[camera->index]->codecpar) >= 0;
}

/* A packet that is damaged is passed over. */
static bool feed_decoder(struct camera *camera, struct error *error)
{
    if (has_waited_enough(camera))
        return error_set(error, "%s sends no picture that can be decoded. Check its settings, and its cable",
                         camera->name);
    if (!camera->stream && !webcam_read(&camera->webcam, camera->packet, error))
        return false;
    int status = camera->stream ? av_read_frame(camera->stream, camera->packet) : 0;
    if (status < 0 && !camera->sensor.is_file)
        return refuse_stream(camera, status, error);
    if (status < 0 || (camera->packet->stream_index == camera->index && camera->packet->size > 0))
        avcodec_send_packet(camera->decoder, status < 0 ? NULL : camera->packet);
    av_packet_unref(camera->packet);
    return true;
}

static bool shrink(struct camera *camera, struct error *error)
{
    const AVFrame *frame = camera->frame;
    float scale = lesser(sqrtf((float)MOST_PIXELS / ((float)frame->width * (float)frame->height)), 1);
    int width = (int)clamp(scale * (float)frame->width + 0.01f, 16, MOST_SIDE);
    int height = (int)clamp(scale * (float)frame->height + 0.01f, 16, MOST_SIDE);
    size_t plane_bytes = (size_t)width * (size_t)height + SCALER_OVERHANG_BYTES;
    camera->pixels = memory_resize(camera->pixels, PLANES, plane_bytes);
    uint8_t *planes[4] = {camera->pixels, camera->pixels + plane_bytes, camera->pixels + 2 * plane_bytes};
    camera->picture = (struct picture){width, height, {planes[0], planes[1], planes[2]}};
    camera->scaler = sws_getCachedContext(camera->scaler, frame->width, frame->height, frame->format, width,
                                          height, AV_PIX_FMT_YUV444P, SWS_AREA, NULL, NULL, NULL);
    return (camera->scaler && sws_scale(camera->scaler, (const uint8_t *const *)frame->data, frame->linesize,
                                        0, frame->height, planes, (int[4]){width, width, width}) > 0) ||
           error_set(error, "%s has pictures of a kind that cannot be used", camera->name);
}

/* A stream's pictures come in bursts, so its own times are the better ones. */
static double time_of_frame(struct camera *camera)
{
    if (!camera->stream)
        return (double)clock_now_us() / US_PER_SECOND;
    int64_t stamp = camera->frame->best_effort_timestamp;
    camera->first_stamp = camera->frame_count++ == 0 ? stamp : camera->first_stamp;
    double own_s = ((double)stamp - (double)camera->first_stamp) *
                   av_q2d(camera->stream->streams[camera->index]->time_base);
    bool is_believed = camera->frame_count == 1 ||
                       (stamp != AV_NOPTS_VALUE && own_s > camera->time_s && own_s < camera->time_s + 3600);
    return camera->time_s = is_believed ? own_s : camera->time_s + 0.04;
}

static bool read_picture(struct sensor *sensor, struct reading *reading, struct error *error)
{
    struct camera *camera = (struct camera *)sensor;
    camera->until_us = clock_now_us() + PATIENCE_S * US_PER_SECOND;
    error->text[0] = '\0';
    for (int status; (status = avcodec_receive_frame(camera->decoder, camera->frame)) < 0;)
        if (status == AVERROR_EOF || !feed_decoder(camera, error))
            return false;
    *reading = (struct reading){time_of_frame(camera), .picture = &camera->picture};
    return shrink(camera, error);
}

static void close_camera(struct sensor *sensor)
{
    struct camera *camera = (struct camera *)sensor;
    webcam_close(&camera->webcam);
    avformat_close_input(&camera->stream);
    avcodec_free_context(&camera->decoder);
    av_packet_free(&camera->packet);
    av_frame_free(&camera->frame);
    sws_freeContext(camera->scaler);
    free(camera->pixels);
    free(camera);
}

static bool open_decoder(struct camera *camera, const AVCodecParameters *format, struct error *error)
{
    const AVCodec *codec = avcodec_find_decoder(format->codec_id);
    camera->decoder = avcodec_alloc_context3(codec);
    camera->decoder->max_pixels = (int64_t)MAX_IMAGE_SIDE_PX * MAX_IMAGE_SIDE_PX;
    return (codec && avcodec_parameters_to_context(camera->decoder, format) >= 0 &&
            avcodec_open2(camera->decoder, codec, NULL) == 0) ||
           error_set(error, "%s is in the codec %s, which cannot be decoded here. Choose H.264", camera->name,
                     avcodec_get_name(format->codec_id));
}

struct sensor *camera_open(const struct sensor_name *name, const char *password_path, struct error *error)
{
    struct camera *camera = memory_zeroed(1, sizeof *camera);
    *camera = (struct camera){{read_picture, close_camera, sensor_is_file(name->kind)},
                              name->where,
                              .until_us = clock_now_us() + PATIENCE_S * US_PER_SECOND,
                              .packet = av_packet_alloc(),
                              av_frame_alloc()};
    AVCodecParameters *format = avcodec_parameters_alloc();
    av_log_set_level(AV_LOG_QUIET);
    bool ok = (name->kind == SENSOR_WEBCAM ? webcam_open(&camera->webcam, name->where, format, error)
                                           : open_stream(camera, name, password_path, format, error)) &&
              open_decoder(camera, format, error);
    avcodec_parameters_free(&format);
    if (!ok)
        close_camera(&camera->sensor);
    return ok ? &camera->sensor : NULL;
}
