#include "render/media/container.h"

#include <libavutil/avstring.h>

/* Others, such as playlists, would open further files. */
static const char CONTAINERS[] = "mov,matroska,avi,mpeg,mpegts,mxf,ogg,asf,wav,w64,mp3,flac,aiff";

bool container_open(AVFormatContext **file, const char *path, const char *kind, struct error *error)
{
    AVDictionary *options = NULL;
    av_log_set_level(AV_LOG_QUIET);
    av_dict_set(&options, "format_whitelist", CONTAINERS, 0);
    char *url = av_asprintf("file:%s", path);
    int result = avformat_open_input(file, url, NULL, &options);
    av_free(url);
    av_dict_free(&options);
    return (result >= 0 && (result = avformat_find_stream_info(*file, NULL)) >= 0) ||
           error_set(error, "it is damaged, cut short or no %s: %s", kind, av_err2str(result));
}

void container_keep_only(AVFormatContext *file, int stream)
{
    for (unsigned i = 0; i < file->nb_streams; i++)
        file->streams[i]->discard = (int)i == stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
}
