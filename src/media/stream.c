#include "media/stream.h"

#include "media/pnm.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

bool stream_init(struct stream *stream, const char *name, bool every_frame, struct error *error)
{
    const char *path = strcmp(name, "-") == 0 ? NULL : name;
    /* Without O_NONBLOCK, opening a named pipe waits for its writer. */
    int fd = path ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)
                  : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    *stream = (struct stream){.path = path, .fd = fd, .every_frame = every_frame};
    struct stat file;
    if (fd < 0 || fstat(fd, &file) != 0 || (path && fcntl(fd, F_SETFL, 0) != 0))
        return FAIL(error, "%s", strerror(errno));
    if (S_ISDIR(file.st_mode))
        return FAIL(error, "it is a folder with no files in it");
    stream->is_file = S_ISREG(file.st_mode);
    if (stream->is_file)
        stream_rewind(stream);
    return !isatty(fd) || FAIL(error, "it is a terminal; pipe a picture or a video to it");
}

int stream_fd(const struct stream *stream)
{
    return stream->kind == STREAM_FFMPEG ? process_fd(&stream->ffmpeg.decoder) : stream->fd;
}

bool stream_may_end_unheard(const struct stream *stream)
{
    return !stream->is_file && stream->kind != STREAM_FFMPEG && stream->head.length &&
           stream->fd < FD_SETSIZE;
}

bool stream_is_readable(const struct stream *stream)
{
    fd_set set;
    FD_ZERO(&set);
    FD_SET(stream->fd, &set);
    return select(stream->fd + 1, &set, NULL, NULL, &(struct timeval){0}) > 0;
}

static bool start_ffmpeg(struct stream *stream, struct error *error)
{
    struct ffmpeg_plan plan = {.fd = stream->fd,
                               .path = stream->path,
                               .is_file = stream->is_file,
                               .head = &stream->head,
                               .every_frame = stream->every_frame};
    stream->kind = STREAM_FFMPEG;
    stream->at_end = false;
    return ffmpeg_start(&stream->ffmpeg, &plan, error);
}

bool stream_read(struct stream *stream, struct buffer *bytes, struct error *error)
{
    if (stream->kind == STREAM_FFMPEG && !stream->ffmpeg.settled)
        return ffmpeg_review(&stream->ffmpeg, error);
    char chunk[256 * 1024];
    struct buffer *head = &stream->head;
    bool known = stream->kind != STREAM_UNKNOWN;
    ssize_t count =
        read(stream_fd(stream), chunk, known ? sizeof chunk : FFMPEG_HEAD_SIZE - head->length);
    if (count < 0)
        return errno == EAGAIN || errno == EINTR || FAIL(error, "%s", strerror(errno));
    stream->at_end = count == 0;
    buffer_add(known ? bytes : head, chunk, (size_t)count);
    if (known || head->length == 0)
        return true;
    if (pnm_begins(head->data)) {
        stream->kind = STREAM_PNM;
        buffer_add(bytes, head->data, head->length);
        return true;
    }
    return (head->length < FFMPEG_HEAD_SIZE && !stream->at_end) || start_ffmpeg(stream, error);
}

bool stream_finish(struct stream *stream, bool pictured, struct error *error)
{
    if (stream->kind == STREAM_FFMPEG)
        return ffmpeg_finish(&stream->ffmpeg, pictured, error);
    return pictured || FAIL(error, "it is empty");
}

void stream_rewind(struct stream *stream)
{
    ffmpeg_close(&stream->ffmpeg);
    buffer_clear(&stream->head);
    stream->kind = STREAM_UNKNOWN;
    stream->at_end = false;
    lseek(stream->fd, 0, SEEK_SET);
}

void stream_close(struct stream *stream)
{
    ffmpeg_close(&stream->ffmpeg);
    buffer_close(&stream->head);
    if (stream->fd >= 0)
        close(stream->fd);
}
