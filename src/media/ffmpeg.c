#include "media/ffmpeg.h"

#include "base/text.h"
#include "media/image.h"

#include <errno.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/*
 * Only by a file's name does ffmpeg know that a JPEG is one picture, and that a second is an HDR
 * photo's gain map. A change of size or kind starts `n` again, so this drops that second one.
 */
#define NO_GAIN_MAP "select='n+not(t)',"

enum { MAX_TILES = 4096 }; /* Only so many are named, so ffmpeg fails on a photo with more. */

/* Makes pixels square, and at most four times as many as the largest canvas has dots. */
#define SCALE                                                              \
    "scale='max(min(min(iw*sar,sqrt(320000*dar)),min(8192,8192*dar)),1)':" \
    "'clip(round(ow/dar),1,8192)':flags=area"

/* The two signals of HDR (BT.2100), each turned into light, of which 1 is 1000 cd/m2. */
#define PQ "st(0,pow(ld(0),1/78.84));10*pow(max(ld(0)-0.8359,0)/(18.8516-18.6875*ld(0)),6.2774)"
#define HLG "pow(if(lt(ld(0),0.5),ld(0)*ld(0)/3,(exp((ld(0)-0.5599)/0.1788)+0.2847)/12),1.2)"

/* Light into an ordinary signal. White is 203 cd/m2, and what passes 3/4 of that is squeezed. */
#define SDR "st(0,ld(0)/0.203);pow(if(lt(ld(0),0.75),ld(0),1-1/(16*ld(0)-8)),1/2.2)"

#define CURVE(curve) "'st(0,val/maxval);maxval*(" curve ")'"
#define EACH_COLOUR(curve) ",lutrgb=r=" CURVE(curve) ":g=" CURVE(curve) ":b=" CURVE(curve)

#define BT2020_TO_BT709 \
    ",colorchannelmixer=1.6605:-0.5876:-0.0728:0:-0.1246:1.1329:-0.0083:0:-0.0182:-0.1006:1.1187"

/* ffmpeg's tonemap needs zscale, which many builds lack. In 8.0, rgba64 gives false colours. */
#define TONE_MAP(signal) ",format=gbrap16" EACH_COLOUR(signal) BT2020_TO_BT709 EACH_COLOUR(SDR)

/* Whether a line matches. The pattern's first `count` groups, at most 3, go to `numbers`. */
static bool find(const char *log, const char *pattern, int *numbers, int count)
{
    regex_t regex;
    regmatch_t groups[4];
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        return false;
    bool found = regexec(&regex, log, COUNT(groups), groups, 0) == 0;
    regfree(&regex);
    for (int i = 0; found && i < count; i++)
        numbers[i] = (int)strtol(log + groups[i + 1].rm_so, NULL, 10);
    return found;
}

/* A tiled photo's width and height. Returns where the log tells of its tiles, or null. */
static const char *find_grid(const char *log, int whole[2])
{
    const char *grid = strstr(log, ": Tile Grid: ");
    return grid && find(grid, ", ([1-9][0-9]{0,8})x([1-9][0-9]{0,8})", whole, 2) ? grid : NULL;
}

/* ffmpeg 7.0 to 8.0 list a photo's tiles, but show only one. Later ones stack them unasked. */
static void join_tiles(struct buffer *filters, const char *log)
{
    int whole[2], tile[3];
    const char *grid = find_grid(log, whole);
    if (!grid || strstr(log, "-> xstack") ||
        !find(grid, "Stream #0:([0-9]{1,4}).*, ([1-9][0-9]{1,4})x([1-9][0-9]{1,4})", tile, 3))
        return;
    int columns = (whole[0] - 1) / tile[1] + 1, rows = (whole[1] - 1) / tile[2] + 1;
    for (int i = 0; i < MIN(columns * rows, MAX_TILES); i++)
        buffer_printf(filters, "[0:%d]", tile[0] + i);
    if (columns * rows > 1)
        buffer_printf(filters, "xstack=grid=%dx%d,", columns, rows);
    buffer_printf(filters, "crop=%d:%d:0:0,", whole[0], whole[1]);
    int degrees = 0; /* to the left; only 8.0 tells */
    find(grid, "rotation of (-?[0-9]{1,3})", &degrees, 1);
    for (degrees = (degrees + 360) % 360; degrees > 0; degrees -= 90)
        buffer_add_text(filters, "transpose=cclock,");
}

/* The filters that a file needs, given ffmpeg's log of a first try, which is empty for that try. */
static void add_filters(struct buffer *filters, const char *log)
{
    join_tiles(filters, log);
    buffer_add_text(filters, SCALE);
    if (find(log, ": Video: .*smpte2084", NULL, 0))
        buffer_add_text(filters, TONE_MAP(PQ));
    else if (find(log, ": Video: .*arib-std-b67", NULL, 0))
        buffer_add_text(filters, TONE_MAP(HLG));
}

/* ffmpeg's own decoders of VP8 and VP9 drop a WebM's transparency. Null leaves it the choice. */
static const char *choose_decoder(const char *log)
{
    if (!find(log, " (alpha_mode|ALPHA_MODE) +: 1$", NULL, 0) || !strstr(log, "--enable-libvpx"))
        return NULL;
    return strstr(log, ": Video: vp9")   ? "libvpx-vp9"
           : strstr(log, ": Video: vp8") ? "libvpx"
                                         : NULL;
}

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

/*
 * From 6.1, ffmpeg repeats a lone frame for as long as the file says that it lasts. So the first
 * try at a file that may be an animation only counts its frames, up to two.
 */
static bool is_counted(const struct ffmpeg_plan *plan)
{
    const struct buffer *head = &plan->head;
    return plan->is_file &&
           (is_animation(head) || (holds(head, 4, "ftyp") && mentions(head, "msf1")));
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

/* Returns the end of a pipe that gives the head and then all that follows it, or -1. */
static int start_feeder(struct ffmpeg *ffmpeg, const struct ffmpeg_plan *plan, struct error *error)
{
    int ends[2];
    if (!process_pipe(ends, error))
        return -1;
    struct process_plan cat = {
        (const char *[]){"cat", NULL}, {plan->fd, ends[1], PROCESS_NULL}, .fd_count = 3};
    bool started = (write(ends[1], plan->head.data, plan->head.length) >= 0 ||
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
    struct string fps = text_printf("%d", FFMPEG_FPS), most = text_printf("%d", IMAGE_MAX_PIXELS);
    const char *first_try = buffer_text(&ffmpeg->log), *decoder = choose_decoder(first_try);
    buffer_clear(&ffmpeg->filters);
    buffer_add_text(&ffmpeg->filters, holds(&plan->head, 0, "\xff\xd8") ? NO_GAIN_MAP : "");
    add_filters(&ffmpeg->filters, first_try);
    /* Only a complex graph takes tiles, and only a simple one picks the best of several streams. */
    const char *graph = is_heif_photo(&plan->head) ? "-filter_complex" : "-vf";
    /* Only a verbose log lists the tiles, and a video's would soon fill its pipe. */
    const char *level = is_heif_photo(&plan->head) ? "level+verbose" : "level+info";
    bool counting = is_counted(plan) && !ffmpeg->settled;
    bool still = ffmpeg->still || is_heif_photo(&plan->head);
    /* An option without a value is left out. */
    const char *const options[][2] = {
        {"-loglevel", level},
        {"-protocol_whitelist", "file,crypto,data,pipe,cache"},
        {"-max_pixels", most.text},
        {"-r", plan->every_frame || counting ? fps.text : NULL},
        {"-read_ahead_limit", text_after(ffmpeg->input.text, "cache:") ? "-1" : NULL},
        {"-ignore_loop", is_animation(&plan->head) && !plan->once && !counting ? "0" : NULL},
        {"-c:v", decoder},
        {"-i", ffmpeg->input.text},
        {graph, ffmpeg->filters.data},
        {"-r", fps.text},
        {"-frames:v", still      ? "1"
                      : counting ? "2"
                                 : NULL},
        {"-pix_fmt", "rgba"},
        {"-c:v", "pam"},
        {"-f", counting ? "null" : "image2pipe"},
    };
    const char *const rest[] = {"-an", "-sn", "-dn", "-nostdin", "-nostats", "pipe:1", NULL};
    const char *argv[1 + 2 * COUNT(options) + COUNT(rest)] = {"ffmpeg"}, **next = argv + 1;
    for (int i = 0; i < COUNT(options); i++) {
        if (options[i][1]) {
            *next++ = options[i][0];
            *next++ = options[i][1];
        }
    }
    memcpy(next, rest, sizeof rest);

    if (plan->is_file) /* Outside Linux, /dev/stdin shares this descriptor's place. */
        lseek(plan->fd, 0, SEEK_SET);
    /* The log is read at most twice. */
    struct process_plan call = {
        argv, {input_fd, PROCESS_PIPE, PROCESS_PIPE}, .fd_count = 3, .spills = true};
    bool started = process_start(&ffmpeg->decoder, &call, error);
    if (!started && errno == ENOENT)
        error_set(error, "it is not a PPM or PGM; install ffmpeg to show other formats");
    return started;
}

bool ffmpeg_start(struct ffmpeg *ffmpeg, const struct ffmpeg_plan *plan, struct error *error)
{
    ffmpeg->plan = plan;
    if (plan->is_file)
        ffmpeg->input = text_printf(
            "file:%s", plan->path && !is_pattern(plan->path) ? plan->path : "/dev/stdin");
    else /* The cache is a temporary file. */
        ffmpeg->input = text_printf(needs_seeking(&plan->head) ? "cache:pipe:0" : "pipe:0");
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
    size_t count = process_read(&ffmpeg->decoder, STREAM_ERRORS, chunk, sizeof chunk);
    buffer_add(&ffmpeg->log, chunk, count);
    return ffmpeg->log.data;
}

bool ffmpeg_review(struct ffmpeg *ffmpeg, struct error *error)
{
    ffmpeg->settled = true;
    const char *log = read_log(ffmpeg);
    int whole[2], frames = 0;
    if (find_grid(log, whole) && !image_check_size(whole[0], whole[1], error))
        return false;
    /* ffmpeg films text as it scrolls by. Only ANSI art, with its escapes, is meant for that. */
    if (strstr(log, "Input #0, tty,") && !mentions(&ffmpeg->plan->head, "\033["))
        return FAIL(error, "it is text");
    struct buffer filters = {0};
    add_filters(&filters, log);
    bool same = strstr(ffmpeg->filters.data, filters.data) && !choose_decoder(log);
    buffer_close(&filters);
    if (is_counted(ffmpeg->plan))
        find(log, "frame= *([0-9]+) fps=", &frames, 1);
    ffmpeg->still = frames == 1;
    /* An animation with no frame is not started again: it would loop for ever. */
    if (!ffmpeg->plan->is_file || (is_counted(ffmpeg->plan) ? frames == 0 : same))
        return true;
    process_end(&ffmpeg->decoder, true);
    return start_decoder(ffmpeg, ffmpeg->plan, ffmpeg->plan->fd, error);
}

/* What follows the first "[error] " or "[fatal] ", and the input's name; or null. */
static const char *first_fault(const char *log, const char *input)
{
    for (const char *at = log; (at = strchr(at, '[')); at++) {
        if (text_after(at, "[cache @")) /* The cache logs an error for every pipe. */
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

bool ffmpeg_finish(struct ffmpeg *ffmpeg, bool pictured, struct error *error)
{
    process_has_exited(&ffmpeg->decoder, true, &(siginfo_t){0});
    const char *log = read_log(ffmpeg), *input = ffmpeg->input.text;
    if (process_end(&ffmpeg->decoder, false) == 0 && pictured)
        return true;
    const char *words = first_fault(log, input);
    char version[32] = "?";
    int size[2];
    sscanf(log, "[info] ffmpeg version %31s", version);
    if (find(log, "Picture size ([0-9]{1,9})x([0-9]{1,9})", size, 2) &&
        !image_check_size(size[0], size[1], error))
        return false;
    if (strstr(log, ": Audio: ") && !strstr(log, ": Video: "))
        error_set(error, "it holds only sound");
    else if (is_heif_photo(&ffmpeg->plan->head) || holds(&ffmpeg->plan->head, 30, "ANIM") ||
             strstr(log, "unknown codec") || strstr(log, "Decoder (codec ") ||
             strstr(log, "no decoder found"))
        error_set(error, "ffmpeg %s cannot read it; a newer one may know its format", version);
    else if (words)
        error_set(error, "ffmpeg says: %.*s (version %s%s)", (int)strcspn(words, "\n"), words,
                  version,
                  text_after(input, "pipe:") ? "; a few formats need a file, not a pipe" : "");
    else
        error_set(error, "ffmpeg gives no picture, and does not say why");
    return false;
}

void ffmpeg_close(struct ffmpeg *ffmpeg)
{
    process_end(&ffmpeg->decoder, true);
    process_end(&ffmpeg->feeder, true);
    buffer_close(&ffmpeg->filters);
    buffer_close(&ffmpeg->log);
    *ffmpeg = (struct ffmpeg){0};
}
