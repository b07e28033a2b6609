#include "media/source.h"

#include "media/pnm.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

bool source_init(struct source *source, const char *name, bool every_frame, struct error *error)
{
    const char *path = strcmp(name, "-") == 0 ? NULL : name;
    /* Without O_NONBLOCK, opening a named pipe waits for its writer. */
    int fd = path ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)
                  : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    *source = (struct source){.path = path, .fd = fd, .every_frame = every_frame};
    struct stat file;
    if (fd < 0 || fstat(fd, &file) != 0 || (path && fcntl(fd, F_SETFL, 0) != 0))
        return FAIL(error, "%s", strerror(errno));
    if (S_ISDIR(file.st_mode))
        return FAIL(error, "it is a folder with no files in it");
    source->is_file = S_ISREG(file.st_mode);
    if (source->is_file)
        source_rewind(source);
    return !isatty(fd) || FAIL(error, "it is a terminal; pipe a picture or a video to it");
}

int source_fd(const struct source *source)
{
    return source->kind == SOURCE_FFMPEG ? process_fd(&source->ffmpeg.decoder) : source->fd;
}

bool source_may_end_unheard(const struct source *source)
{
    return !source->is_file && source->kind != SOURCE_FFMPEG && source->head.length &&
           source->fd < FD_SETSIZE;
}

bool source_is_readable(const struct source *source)
{
    fd_set set;
    FD_ZERO(&set);
    FD_SET(source->fd, &set);
    return select(source->fd + 1, &set, NULL, NULL, &(struct timeval){0}) > 0;
}

static bool start_ffmpeg(struct source *source, struct error *error)
{
    struct ffmpeg_plan plan = {.fd = source->fd,
                               .path = source->path,
                               .is_file = source->is_file,
                               .head = &source->head,
                               .every_frame = source->every_frame};
    source->kind = SOURCE_FFMPEG;
    source->at_end = false;
    return ffmpeg_start(&source->ffmpeg, &plan, error);
}

bool source_read(struct source *source, struct buffer *bytes, struct error *error)
{
    if (source->kind == SOURCE_FFMPEG && !source->ffmpeg.settled)
        return ffmpeg_review(&source->ffmpeg, error);
    char chunk[256 * 1024];
    struct buffer *head = &source->head;
    bool known = source->kind != SOURCE_UNKNOWN;
    ssize_t count =
        read(source_fd(source), chunk, known ? sizeof chunk : FFMPEG_HEAD_SIZE - head->length);
    if (count < 0)
        return errno == EAGAIN || errno == EINTR || FAIL(error, "%s", strerror(errno));
    source->at_end = count == 0;
    buffer_add(known ? bytes : head, chunk, (size_t)count);
    if (known || head->length == 0)
        return true;
    if (pnm_begins(head->data)) {
        source->kind = SOURCE_PNM;
        buffer_add(bytes, head->data, head->length);
        return true;
    }
    return (head->length < FFMPEG_HEAD_SIZE && !source->at_end) || start_ffmpeg(source, error);
}

bool source_finish(struct source *source, bool pictured, struct error *error)
{
    if (source->kind == SOURCE_FFMPEG)
        return ffmpeg_finish(&source->ffmpeg, pictured, error);
    return pictured || FAIL(error, "it is empty");
}

void source_rewind(struct source *source)
{
    ffmpeg_close(&source->ffmpeg);
    buffer_clear(&source->head);
    source->kind = SOURCE_UNKNOWN;
    source->at_end = false;
    lseek(source->fd, 0, SEEK_SET);
}

void source_close(struct source *source)
{
    ffmpeg_close(&source->ffmpeg);
    buffer_close(&source->head);
    if (source->fd >= 0)
        close(source->fd);
}
