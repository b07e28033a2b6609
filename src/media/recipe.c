#include "media/recipe.h"

#include <regex.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TILES = 4096 }; /* With more, ffmpeg finds too few named, and fails. */

/* Square pixels, four times as many at most as the finest display has dots. */
#define SCALE                                                              \
    "scale='max(min(min(iw*sar,sqrt(320000*dar)),min(8192,8192*dar)),1)':" \
    "'clip(round(ow/dar),1,8192)':flags=area"

/* The two signals of HDR (BT.2100), each turned into light, of which 1 is 1000 cd/m2. */
#define PQ "st(0,pow(ld(0),1/78.84));10*pow(max(ld(0)-0.8359,0)/(18.8516-18.6875*ld(0)),6.2774)"
#define HLG "pow(if(lt(ld(0),0.5),ld(0)*ld(0)/3,(exp((ld(0)-0.5599)/0.1788)+0.2847)/12),1.2)"

/* Light into an ordinary signal. Paper is 203 cd/m2, and what passes 3/4 of that is squeezed. */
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

/* ffmpeg 7.0 to 8.0 list a photo's tiles, but show only one. Later ones stack them unasked. */
static void join_tiles(struct buffer *filters, const char *log)
{
    const char *grid = strstr(log, ": Tile Grid: ");
    int whole[2], tile[3];
    if (!grid || strstr(log, "-> xstack") ||
        !find(grid, ", ([1-9][0-9]{0,4})x([1-9][0-9]{0,4})", whole, 2) ||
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

void recipe_add_filters(struct buffer *filters, const char *log)
{
    join_tiles(filters, log);
    buffer_add_text(filters, SCALE);
    if (find(log, ": Video: .*smpte2084", NULL, 0))
        buffer_add_text(filters, TONE_MAP(PQ));
    else if (find(log, ": Video: .*arib-std-b67", NULL, 0))
        buffer_add_text(filters, TONE_MAP(HLG));
}

/* ffmpeg's own decoders of VP8 and VP9 drop a WebM's transparency. */
const char *recipe_decoder(const char *log)
{
    if (!find(log, " (alpha_mode|ALPHA_MODE) +: 1$", NULL, 0) || !strstr(log, "--enable-libvpx"))
        return NULL;
    return strstr(log, ": Video: vp9")   ? "libvpx-vp9"
           : strstr(log, ": Video: vp8") ? "libvpx"
                                         : NULL;
}
