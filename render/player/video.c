#include "render/player/video.h"

#include "proto/limits.h"
#include "proto/os/file.h"
#include "proto/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool start(struct video *video, struct error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    char size[32];
    snprintf(size, sizeof size, "%dx%d", video->width, video->height);
    /* The prefix keeps a name from being taken for an option or an address. Common players need even sides
     * and this pixel format, and take a film for BT.709, which ffmpeg would not make unasked. */
    struct buffer file = {0};
    buffer_printf(&file, "file:%s", video->path);
    const char *filters =
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,"
        "setparams=color_primaries=bt709:color_trc=iec61966-2-1";
    /* clang-format off */
    const char *arguments[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", "60", "-i", "-",
        "-vf", filters,
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-color_range", "tv",
        "-pix_fmt", "yuv420p", "-crf", "18", buffer_text(&file), NULL};
    /* clang-format on */

    /* However we end, the film gets its end. */
    video->encoder =
        process_start(&(struct process_plan){arguments, .input_fd = ends[0], .bond = PROCESS_FINISHES_ALONE});
    int cause = errno;
    buffer_free(&file);
    close(ends[0]);
    video->fd = ends[1];
    if (video->encoder != 0)
        return true;
    close(ends[1]);
    return error_set(error, "--video needs ffmpeg, which %s",
                     cause == ENOENT ? "is not installed: sudo apt-get install ffmpeg" : strerror(cause));
}

bool video_add(struct video *video, const struct bitmap *picture, struct error *error)
{
    video->width = picture->width;
    video->height = picture->height;
    if (video->frames++ == 0 && !start(video, error))
        return false;
    if (video->frames % (TICKS_PER_SECOND / 4) == 0 && isatty(STDERR_FILENO))
        fprintf(stderr, "\r%ld frames, %.1f s of film", video->frames,
                (double)video->frames / TICKS_PER_SECOND);
    return file_write_all(video->fd, picture->pixels, bitmap_size(picture)) ||
           error_set(error, "ffmpeg could not write %s", video->path);
}

bool video_finish(struct video *video, struct error *error)
{
    if (video->encoder == 0)
        return true;
    int status;
    close(video->fd);
    while (waitpid(video->encoder, &status, 0) < 0 && errno == EINTR)
        continue;
    video->encoder = 0;
    if (status != 0)
        return error_set(error, "ffmpeg could not write %s", video->path);
    fprintf(stderr, "%s%s: %ld frames\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", video->path,
            video->frames);
    return true;
}
