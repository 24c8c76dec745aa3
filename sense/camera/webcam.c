#include "sense/camera/webcam.h"

#include "proto/base/memory.h"
#include "sense/sensor.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

enum { WANTED_WIDTH = 640, WANTED_HEIGHT = 480, PATIENCE_MS = 4000 };

/* The cheapest to decode come first. */
static const struct {
    uint32_t code;
    enum AVCodecID codec;
    enum AVPixelFormat pixels;
} FORMATS[] = {
    {V4L2_PIX_FMT_YUYV, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_YUYV422},
    {V4L2_PIX_FMT_UYVY, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_UYVY422},
    {V4L2_PIX_FMT_YUV420, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_YUV420P},
    {V4L2_PIX_FMT_NV12, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_NV12},
    {V4L2_PIX_FMT_GREY, AV_CODEC_ID_RAWVIDEO, AV_PIX_FMT_GRAY8},
    {V4L2_PIX_FMT_MJPEG, AV_CODEC_ID_MJPEG, AV_PIX_FMT_NONE},
};

static bool choose_format(const struct webcam *webcam, AVCodecParameters *chosen)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        struct v4l2_format format = {V4L2_BUF_TYPE_VIDEO_CAPTURE,
                                     .fmt.pix = {WANTED_WIDTH, WANTED_HEIGHT, FORMATS[i].code}};
        if (ioctl(webcam->fd, VIDIOC_S_FMT, &format) != 0 && errno != EINVAL)
            return false;
        if (format.fmt.pix.pixelformat != FORMATS[i].code || format.fmt.pix.sizeimage == 0)
            continue;
        chosen->codec_type = AVMEDIA_TYPE_VIDEO;
        chosen->codec_id = FORMATS[i].codec;
        chosen->format = FORMATS[i].pixels;
        chosen->width = (int)format.fmt.pix.width;
        chosen->height = (int)format.fmt.pix.height;
        return true;
    }
    errno = ENOTSUP;
    return false;
}

static bool start(struct webcam *webcam)
{
    struct v4l2_requestbuffers request = {WEBCAM_BUFFERS, V4L2_BUF_TYPE_VIDEO_CAPTURE, V4L2_MEMORY_MMAP};
    if (ioctl(webcam->fd, VIDIOC_REQBUFS, &request) != 0)
        return false;
    for (uint32_t i = 0; i < request.count && i < WEBCAM_BUFFERS; i++) {
        struct v4l2_buffer buffer = {i, request.type, .memory = request.memory};
        void *data = ioctl(webcam->fd, VIDIOC_QUERYBUF, &buffer) == 0
                         ? mmap(NULL, buffer.length, PROT_READ, MAP_SHARED, webcam->fd, buffer.m.offset)
                         : MAP_FAILED;
        if (data == MAP_FAILED)
            return false;
        webcam->buffers[i].data = data;
        webcam->buffers[i].size = buffer.length;
        if (ioctl(webcam->fd, VIDIOC_QBUF, &buffer) != 0)
            return false;
    }
    return ioctl(webcam->fd, VIDIOC_STREAMON, &request.type) == 0;
}

bool webcam_open(struct webcam *webcam, const char *path, AVCodecParameters *format, struct error *error)
{
    *webcam = (struct webcam){path, open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC)};
    return (webcam->fd >= 0 && choose_format(webcam, format) && start(webcam)) ||
           sensor_refuse_device(path, "video", error);
}

bool webcam_read(struct webcam *webcam, AVPacket *packet, struct error *error)
{
    struct v4l2_buffer buffer = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
    if (TEMP_FAILURE_RETRY(poll(&(struct pollfd){webcam->fd, POLLIN}, 1, PATIENCE_MS)) <= 0)
        return error_set(error, "%s sends no pictures. Try another USB socket, which it has to itself",
                         webcam->path);
    if (ioctl(webcam->fd, VIDIOC_DQBUF, &buffer) != 0 || buffer.index >= WEBCAM_BUFFERS)
        return error_set(error, "%s has gone. Check its cable", webcam->path);
    if (av_new_packet(packet, (int)smaller(buffer.bytesused, webcam->buffers[buffer.index].size)) == 0)
        memcpy(packet->data, webcam->buffers[buffer.index].data, (size_t)packet->size);
    ioctl(webcam->fd, VIDIOC_QBUF, &buffer);
    return true;
}

void webcam_close(struct webcam *webcam)
{
    for (size_t i = 0; i < WEBCAM_BUFFERS && webcam->buffers[i].data; i++)
        munmap(webcam->buffers[i].data, webcam->buffers[i].size);
    if (webcam->path && webcam->fd >= 0)
        close(webcam->fd);
}
