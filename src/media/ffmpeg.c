#include "media/ffmpeg.h"

#include "base/text.h"
#include "media/pnm.h"
#include "media/recipe.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/*
 * Only by a file's name does ffmpeg know that a JPEG is one picture, and that a second is an HDR
 * photo's gain map. A change of size or kind starts `n` again, so this drops that second one.
 */
#define NO_GAIN_MAP "select='n+not(t)',"

static bool holds(const struct buffer *head, size_t at, const char *text)
{
    return at < head->length && text_after(head->data + at, text);
}

static bool mentions(const struct buffer *head, const char *text)
{
    for (size_t at = 0; at < head->length; at++)
        if (holds(head, at, text))
            return true;
    return false;
}

/* HEIC or AVIF, and not an animation. */
static bool is_heif_photo(const struct buffer *head)
{
    return holds(head, 4, "ftyp") && mentions(head, "mif1") && !mentions(head, "msf1");
}

/* A GIF, or an animated PNG or WebP. Each says how often it plays. */
static bool is_animation(const struct buffer *head)
{
    return holds(head, 0, "GIF8") || (holds(head, 1, "PNG") && mentions(head, "acTL")) ||
           (holds(head, 8, "WEBP") && mentions(head, "ANIM"));
}

/* ffmpeg seeks in animations, TIFF, JPEG XL, EXR, PSD and MP4 with its index last. None is live. */
static bool needs_seeking(const struct buffer *head)
{
    static const char *const starts[] = {"II*", "MM", "\xff\x0a", "v/1\x01", "8BPS"};
    for (int i = 0; i < COUNT(starts); i++)
        if (holds(head, 0, starts[i]))
            return true;
    return is_animation(head) || holds(head, 4, "JXL ") ||
           (holds(head, 4, "ftyp") && !mentions(head, "moov"));
}

/* To ffmpeg, "a%03d.png" and "*.png" are sequences, and no option always stops that. */
static bool is_pattern(const char *path)
{
    for (const char *at = path; (at = strchr(at, '%')); at++)
        if (at[1 + strspn(at + 1, "0123456789")] == 'd' || (at[1] && strchr("[]}", at[1])))
            return true;
    return strpbrk(path, "*?{") != NULL;
}

static void name_input(struct buffer *input, const struct ffmpeg_plan *plan)
{
    if (plan->is_file)
        buffer_printf(input, "file:%s",
                      plan->path && !is_pattern(plan->path) ? plan->path : "/dev/stdin");
    else /* The cache is a temporary file. */
        buffer_add_text(input, needs_seeking(plan->head) ? "cache:pipe:0" : "pipe:0");
}

/* Returns the end of a pipe that gives the head and then all that follows it, or -1. */
static int start_feeder(struct ffmpeg *ffmpeg, const struct ffmpeg_plan *plan, struct error *error)
{
    int ends[2];
    if (!process_pipe(ends, error))
        return -1;
    struct process_plan cat = {
        (const char *[]){"cat", NULL}, {plan->fd, ends[1], PROCESS_NULL}, .fd_count = 3};
    bool started = (write(ends[1], plan->head->data, plan->head->length) >= 0 ||
                    FAIL(error, "cannot write to a pipe: %s", strerror(errno))) &&
                   process_start(&ffmpeg->feeder, &cat, error);
    close(ends[1]);
    if (!started)
        close(ends[0]);
    return started ? ends[0] : -1;
}

static bool start_decoder(struct ffmpeg *ffmpeg, const struct ffmpeg_plan *plan, int input_fd,
                          struct error *error)
{
    char max_pixels[16], fps[8];
    snprintf(fps, sizeof fps, "%d", FFMPEG_FPS);
    snprintf(max_pixels, sizeof max_pixels, "%d", PNM_MAX_SIDE * PNM_MAX_SIDE);
    const char *first_try = buffer_text(&ffmpeg->log), *decoder = recipe_decoder(first_try);
    buffer_clear(&ffmpeg->filters);
    buffer_add_text(&ffmpeg->filters, holds(plan->head, 0, "\xff\xd8") ? NO_GAIN_MAP : "");
    recipe_add_filters(&ffmpeg->filters, first_try);
    /* Only a complex graph takes tiles, and only a simple one picks the best of several streams. */
    const char *graph = is_heif_photo(plan->head) ? "-filter_complex" : "-vf";
    /* Only a verbose log lists the tiles, and a video's would soon fill its pipe. */
    const char *level = is_heif_photo(plan->head) ? "level+verbose" : "level+info";
    /* clang-format off */
    const char *argv[40] = {
        "ffmpeg", "-nostdin", "-nostats", "-loglevel", level,
        "-protocol_whitelist", "file,crypto,data,pipe,cache", "-max_pixels", max_pixels};
    const char *const rest[] = {
        "-i", ffmpeg->input.data, "-an", "-sn", "-dn", graph, ffmpeg->filters.data, "-r", fps,
        "-pix_fmt", "rgba", "-c:v", "pam", "-f", "image2pipe", "pipe:1"};
    /* clang-format on */
    const char *const options[][2] = {
        {"-r", plan->every_frame ? fps : NULL},
        {"-read_ahead_limit", text_after(ffmpeg->input.data, "cache:") ? "-1" : NULL},
        {"-ignore_loop",
         is_animation(plan->head) && (ffmpeg->settled || !plan->is_file) ? "0" : NULL},
        {"-c:v", decoder},
    };
    const char **next = argv;
    while (*next)
        next++;
    for (int i = 0; i < COUNT(options); i++) {
        if (options[i][1]) {
            *next++ = options[i][0];
            *next++ = options[i][1];
        }
    }
    memcpy(next, rest, sizeof rest);

    /* The log is read at most twice. What the pipe cannot hold is lost, and blocks nothing. */
    int log[2];
    if (!process_pipe(log, error))
        return false;
    for (int i = 0; i < 2; i++)
        fcntl(log[i], F_SETFL, O_NONBLOCK);
    if (plan->is_file) /* Outside Linux, /dev/stdin shares this descriptor's place. */
        lseek(plan->fd, 0, SEEK_SET);
    struct process_plan call = {argv, {input_fd, PROCESS_OUTPUT, log[1]}, .fd_count = 3};
    bool started = process_start(&ffmpeg->decoder, &call, error);
    if (!started && errno == ENOENT)
        error_set(error, "it is not a PPM or PGM; install ffmpeg to show other formats");
    close(log[1]);
    ffmpeg->log_fd = log[0];
    return started;
}

bool ffmpeg_start(struct ffmpeg *ffmpeg, const struct ffmpeg_plan *plan, struct error *error)
{
    ffmpeg->plan = *plan;
    name_input(&ffmpeg->input, plan);
    int input_fd = plan->is_file ? plan->fd : start_feeder(ffmpeg, plan, error);
    if (input_fd < 0)
        return false;
    bool started = start_decoder(ffmpeg, plan, input_fd, error);
    if (!plan->is_file)
        close(input_fd);
    return started;
}

static const char *read_log(struct ffmpeg *ffmpeg)
{
    char chunk[64 * 1024];
    ssize_t count = read(ffmpeg->log_fd, chunk, sizeof chunk);
    buffer_add(&ffmpeg->log, chunk, (size_t)MAX(count, 0));
    return ffmpeg->log.data;
}

bool ffmpeg_review(struct ffmpeg *ffmpeg, struct error *error)
{
    ffmpeg->settled = true;
    struct buffer filters = {0};
    recipe_add_filters(&filters, read_log(ffmpeg));
    bool same = strstr(ffmpeg->filters.data, filters.data) && !recipe_decoder(ffmpeg->log.data);
    buffer_close(&filters);
    if (!ffmpeg->plan.is_file)
        return true;
    /* An animation repeats only once it has given something: ffmpeg would repeat nothing for ever.
     */
    if (is_animation(ffmpeg->plan.head) ? read(process_fd(&ffmpeg->decoder), &(char){0}, 1) == 0
                                        : same)
        return true;
    process_end(&ffmpeg->decoder, true);
    close(ffmpeg->log_fd);
    ffmpeg->log_fd = 0;
    return start_decoder(ffmpeg, &ffmpeg->plan, ffmpeg->plan.fd, error);
}

/* What follows the first "[error] " or "[fatal] ", and the input's name; or null. */
static const char *first_fault(const char *log, const char *input)
{
    for (const char *at = log; (at = strchr(at, '[')); at++) {
        if (text_after(at, "[cache @")) /* It calls every pipe a fault. */
            at += strcspn(at, "\n") - 1;
        if (!text_after(at, "[error] ") && !text_after(at, "[fatal] "))
            continue;
        const char *words = strchr(at, ' ') + 1, *after_name = text_after(words, input);
        if (!after_name) /* Newer versions say this in place of the name. */
            after_name = text_after(words, "Error opening input");
        return after_name && text_after(after_name, ": ") ? after_name + 2 : words;
    }
    return NULL;
}

static void explain(const struct ffmpeg *ffmpeg, const char *log, struct error *error)
{
    const char *input = ffmpeg->input.data;
    const char *size = strstr(log, "Picture size "), *words = first_fault(log, input);
    char width[12], height[12], version[32] = "?";
    sscanf(log, "[info] ffmpeg version %31s", version);
    if (size && sscanf(size, "Picture size %11[0-9]x%11[0-9]", width, height) == 2 &&
        *width != '0' && *height != '0')
        error_set(error, "it is too large: %sx%s is past the limit of %dx%d pixels in all", width,
                  height, PNM_MAX_SIDE, PNM_MAX_SIDE);
    else if (strstr(log, ": Audio: ") && !strstr(log, ": Video: "))
        error_set(error, "it holds only sound");
    else if (is_heif_photo(ffmpeg->plan.head) || holds(ffmpeg->plan.head, 30, "ANIM") ||
             strstr(log, "unknown codec") || strstr(log, "Decoder (codec ") ||
             strstr(log, "no decoder found"))
        error_set(error, "ffmpeg %s cannot read it; a newer one may know its format", version);
    else if (words)
        error_set(error, "ffmpeg says: %.*s (version %s%s)", (int)strcspn(words, "\n"), words,
                  version,
                  text_after(input, "pipe:") ? "; a few formats need a file, not a pipe" : "");
    else
        error_set(error, "ffmpeg gives no picture, and does not say why");
}

bool ffmpeg_finish(struct ffmpeg *ffmpeg, bool pictured, struct error *error)
{
    if (process_end(&ffmpeg->decoder, false) == 0 && pictured)
        return true;
    explain(ffmpeg, read_log(ffmpeg), error);
    return false;
}

void ffmpeg_close(struct ffmpeg *ffmpeg)
{
    process_end(&ffmpeg->decoder, true);
    process_end(&ffmpeg->feeder, true);
    if (ffmpeg->log_fd)
        close(ffmpeg->log_fd);
    buffer_close(&ffmpeg->input);
    buffer_close(&ffmpeg->filters);
    buffer_close(&ffmpeg->log);
    *ffmpeg = (struct ffmpeg){0};
}
