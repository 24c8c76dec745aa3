#include "render/media/container.h"

#include "proto/limits.h"

#include <libavutil/avstring.h>

/* Others, such as playlists, would open further files. */
static const char CONTAINERS[] = "mov,matroska,avi,mpeg,mpegts,mxf,ogg,asf,wav,w64,mp3,flac,aiff";

bool container_open(struct container *c, const char *path, const char *kind, struct error *error)
{
    AVDictionary *options = NULL;
    av_log_set_level(AV_LOG_QUIET);
    av_dict_set(&options, "format_whitelist", CONTAINERS, 0);
    c->packet = av_packet_alloc();
    char *url = av_asprintf("file:%s", path);
    int result = avformat_open_input(&c->file, url, NULL, &options);
    av_free(url);
    av_dict_free(&options);
    return (result >= 0 && (result = avformat_find_stream_info(c->file, NULL)) >= 0) ||
           error_set(error, "it is damaged, cut short or no %s: %s", kind, av_err2str(result));
}

bool container_choose(struct container *c, enum AVMediaType type)
{
    int index = av_find_best_stream(c->file, type, -1, -1, NULL, 0);
    c->stream = index < 0 ? NULL : c->file->streams[index];
    return index >= 0;
}

bool container_start(struct container *c, const AVCodec *codec, struct error *error)
{
    const AVCodecParameters *kind = c->stream->codecpar;
    for (unsigned i = 0; i < c->file->nb_streams; i++)
        c->file->streams[i]->discard = c->file->streams[i] == c->stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
    codec = codec ? codec : avcodec_find_decoder(kind->codec_id);
    if (!codec)
        return error_set(error, "there is no decoder here for %s", avcodec_get_name(kind->codec_id));
    c->decoder = avcodec_alloc_context3(codec);
    avcodec_parameters_to_context(c->decoder, kind);
    c->decoder->pkt_timebase = c->stream->time_base;
    c->decoder->thread_count = kind->codec_type == AVMEDIA_TYPE_VIDEO ? 0 : 1;
    c->decoder->max_pixels = (int64_t)MAX_IMAGE_SIDE_PX * MAX_IMAGE_SIDE_PX;
    int result = avcodec_open2(c->decoder, codec, NULL);
    return result == 0 || error_set(error, "it cannot be decoded: %s", av_err2str(result));
}

bool container_decode(struct container *c, AVFrame *frame)
{
    bool is_drained = false;
    for (int result; (result = avcodec_receive_frame(c->decoder, frame)) != 0;) {
        if (result == AVERROR_EOF || is_drained)
            return false;
        is_drained = av_read_frame(c->file, c->packet) < 0;
        bool is_ours = !is_drained && c->packet->stream_index == c->stream->index;
        c->awaits_key &= !(is_ours && c->packet->flags & AV_PKT_FLAG_KEY);
        if (is_drained || (is_ours && !c->awaits_key))
            avcodec_send_packet(c->decoder, is_drained ? NULL : c->packet);
        av_packet_unref(c->packet);
    }
    return true;
}

void container_close(struct container *c)
{
    av_packet_free(&c->packet);
    avcodec_free_context(&c->decoder);
    avformat_close_input(&c->file);
}
