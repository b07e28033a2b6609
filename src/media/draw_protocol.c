#include "media/draw_protocol.h"

#include "base/lines.h"
#include "base/table.h"
#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

enum { BLACK = 16, BRIGHT = 8 };

extern const struct embedded colour_names[];

const char draw_protocol_help[] =
    "Usage: snakemux run [--size WxH | --dots] [--] PROGRAM [ARG]...\n"
    "The grid fills the terminal with pixels or, faster and finer, with --dots.\n\n"
    "PROGRAM prints:\n"
    "  fill COLOUR, pixel X Y COLOUR, rect X Y W H COLOUR\n"
    "  label X Y COLOUR WORDS   characters, from that pixel on\n"
    "  mark X Y EYES            tmux's marked pane, with up to two characters\n"
    "  text WORDS               the text line\n"
    "  show                     nothing is seen before this; flush after it\n"
    "  a PPM or PGM image       a whole frame, scaled to fit, and shown\n"
    "  away on, mouse on        to hear of a look away, and the mouse too; or off\n"
    "COLOUR is such as red, brightred, orange, #f80, #ff8800, 208 or colour208.\n\n"
    "It reads:\n"
    "  size W H                 first, and when that changes\n"
    "  key NAME                 such as q, Space, Up or C-a; there is no release\n"
    "  mouse down|drag|up X Y 1|2|3, mouse wheel X Y up|down, away\n"
    "Ctrl-C quits, and Ctrl-X is the x-ray.\n";

/* Cuts the next word off `rest`. It is empty at the end of the line. */
static char *next_word(char **rest)
{
    char *word = *rest + strspn(*rest, BLANKS), *end = word + strcspn(word, BLANKS);
    *rest = end + (*end != '\0');
    *end = '\0';
    return word;
}

static bool refuse(const char *word, const char *wanted, struct error *error)
{
    return *word ? FAIL(error, "'%.*s' is not %s", (int)text_fit(word, 40), word, wanted)
                 : FAIL(error, "it lacks %s", wanted);
}

static bool read_number(char **rest, int *number, struct error *error)
{
    const char *word = next_word(rest);
    if (!text_to_int(word + (*word == '-'), 0, INT32_MAX, number))
        return refuse(word, "a whole number", error);
    *number *= *word == '-' ? -1 : 1;
    return true;
}

static const char *after_any_case(const char *word, const char *prefix)
{
    return strncasecmp(word, prefix, strlen(prefix)) == 0 ? word + strlen(prefix) : NULL;
}

/* Reads "#rgb", "#rrggbb" or a name of X11's. It is 0 for any other word. */
static uint32_t find_rgb(const char *word)
{
    size_t digits = *word == '#' ? strspn(word + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits == 3 || digits == 6) && !word[digits + 1]) {
        uint32_t hex = (uint32_t)strtoul(word + 1, NULL, 16);
        return digits == 6 ? COLOUR_RGB | hex
                           : colour_rgb(17 * (hex >> 8), 17 * (hex >> 4 & 15), 17 * (hex & 15));
    }
    struct string key = text_printf(" %s=", word);
    for (char *letter = key.text; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const char *entry = strstr(colour_names->text, key.text);
    return entry ? COLOUR_RGB | (uint32_t)strtoul(entry + strlen(key.text), NULL, 16) : 0;
}

static bool read_colour(char **rest, uint32_t *colour, struct error *error)
{
    static const char *const names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    const char *word = next_word(rest), *bright = after_any_case(word, "bright");
    const char *index = after_any_case(word, "colour");
    const char *const *name = TABLE_FIND(names, bright ? bright : word);
    int number;
    if (!index)
        index = after_any_case(word, "color");
    if (name)
        *colour = (uint32_t)(name - names) + (bright ? BRIGHT : 0);
    else if (text_to_int(index ? index : word, 0, UINT8_MAX, &number))
        *colour = (uint32_t)number;
    else if (strcasecmp(word, "default") == 0 || strcasecmp(word, "terminal") == 0)
        *colour = BLACK;
    else if (!(*colour = find_rgb(word)))
        return refuse(word, "a colour, such as red, orange, #20c040 or 208", error);
    return true;
}

static bool read_switch(char **rest, bool *on, struct error *error)
{
    const char *word = next_word(rest);
    *on = strcasecmp(word, "on") == 0;
    return *on || strcasecmp(word, "off") == 0 || refuse(word, "on or off", error);
}

enum verb { FILL, PIXEL, RECT, LABEL, MARK, TEXT, SHOW, MOUSE, AWAY };

/* What follows each verb, in this order. */
static const struct syntax {
    const char *name;
    int numbers;
    bool colour, on_or_off, words;
} verbs[] = {
    [FILL] = {"fill", .colour = true},
    [PIXEL] = {"pixel", 2, .colour = true},
    [RECT] = {"rect", 4, .colour = true},
    [LABEL] = {"label", 2, .colour = true, .words = true},
    [MARK] = {"mark", 2, .words = true},
    [TEXT] = {"text", .words = true},
    [SHOW] = {.name = "show"},
    [MOUSE] = {"mouse", .on_or_off = true},
    [AWAY] = {"away", .on_or_off = true},
};

static bool take_eyes(struct drawing *draft, char *eyes, struct error *error)
{
    lines_trim(eyes); /* A blank before the eyes is one of them. */
    size_t length = 0;
    while (eyes[length] >= ' ' && eyes[length] <= '~' && !strchr("#\\", eyes[length]))
        length++;
    if (eyes[length] || length > PIXEL_COLUMNS)
        return refuse(eyes, "eyes: at most two ASCII characters, and neither # nor \\", error);
    memcpy(draft->eyes, eyes, length + 1);
    return true;
}

static void complete_frame(struct draw_protocol *protocol)
{
    drawing_copy(&protocol->shown, &protocol->draft);
    protocol->fresh = true;
}

static bool take_command(struct draw_protocol *protocol, const char *name, char *rest,
                         struct error *error)
{
    const struct syntax *syntax = TABLE_FIND(verbs, name);
    if (!syntax)
        return refuse(name, "a command; see snakemux run --help", error);
    int x = 0, y = 0, width = 1, height = 1, *const numbers[] = {&x, &y, &width, &height};
    uint32_t colour = 0;
    bool on = false;
    for (int i = 0; i < syntax->numbers; i++)
        if (!read_number(&rest, numbers[i], error))
            return false;
    if ((syntax->colour && !read_colour(&rest, &colour, error)) ||
        (syntax->on_or_off && !read_switch(&rest, &on, error)))
        return false;
    const char *extra = syntax->words ? "" : next_word(&rest);
    if (*extra)
        return refuse(extra, "wanted; the line should end before it", error);

    struct drawing *draft = &protocol->draft;
    switch ((enum verb)(syntax - verbs)) {
    case FILL:
        draft->approximable = false;
        canvas_fill(&draft->canvas, colour);
        break;
    case PIXEL:
    case RECT:
        canvas_box(&draft->canvas, x, y, width, height, colour);
        break;
    case LABEL:
        labels_add(&draft->labels, &draft->canvas, protocol->zoom, x, y, colour, rest);
        break;
    case MARK:
        draft->marked = true;
        draft->mark_x = x;
        draft->mark_y = y;
        return take_eyes(draft, rest, error);
    case TEXT:
        text_copy_printable(draft->text, sizeof draft->text, rest);
        break;
    case SHOW:
        complete_frame(protocol);
        break;
    case MOUSE:
        protocol->hears_mouse = on;
        protocol->hears_away = protocol->hears_away || on;
        protocol->fresh = true; /* It is a frame that asks the display for the mouse. */
        break;
    case AWAY:
        protocol->hears_away = on;
    }
    return true;
}

static bool take_line(struct draw_protocol *protocol, struct error *error)
{
    size_t length = protocol->length;
    if (length && protocol->line[length - 1] == '\r')
        length--;
    protocol->line[length] = '\0';
    protocol->length = 0;
    char *rest = protocol->line;
    const char *name = next_word(&rest);
    if (*name && !take_command(protocol, name, rest, error))
        return false;
    protocol->lines++;
    return true;
}

static bool take_image_result(struct draw_protocol *protocol, enum pnm_result result)
{
    if (result == PNM_IMAGE) {
        image_draw(&protocol->pnm.image, &protocol->draft.canvas, false, 0);
        protocol->draft.approximable = true;
        complete_frame(protocol);
        protocol->in_image = false;
        protocol->lines++;
    }
    return result != PNM_FAILED;
}

static bool take_byte(struct draw_protocol *protocol, uint8_t byte, struct error *error)
{
    if (byte == '\n')
        return take_line(protocol, error);
    if (byte == '\0')
        return FAIL(error, "it holds a NUL");
    if (protocol->length >= DRAW_PROTOCOL_MAX_LINE + (byte == '\r'))
        return FAIL(error, "it is longer than the limit of %d bytes", DRAW_PROTOCOL_MAX_LINE);
    protocol->line[protocol->length++] = (char)byte;
    protocol->line[protocol->length] = '\0';
    if (protocol->length == 2 && pnm_begins(protocol->line)) {
        size_t used;
        pnm_feed(&protocol->pnm, (const uint8_t *)protocol->line, protocol->length, &used, error);
        protocol->in_image = true;
        protocol->length = 0;
    }
    return true;
}

static bool name_line(const struct draw_protocol *protocol, struct error *error)
{
    return FAIL(error, "line %" PRIu64 "%s: %s", protocol->lines + 1,
                protocol->in_image ? ", an image" : "", error->text);
}

bool draw_protocol_feed(struct draw_protocol *protocol, const uint8_t *bytes, size_t count,
                        struct error *error)
{
    for (size_t at = 0, used; at < count; at += used) {
        used = 1;
        if (protocol->in_image ? !take_image_result(protocol, pnm_feed(&protocol->pnm, bytes + at,
                                                                       count - at, &used, error))
                               : !take_byte(protocol, bytes[at], error))
            return name_line(protocol, error);
    }
    return true;
}

bool draw_protocol_finish(struct draw_protocol *protocol, struct error *error)
{
    return (protocol->in_image ? take_image_result(protocol, pnm_finish(&protocol->pnm, error))
                               : take_line(protocol, error)) ||
           name_line(protocol, error);
}

static void resize(struct canvas *canvas, int width, int height)
{
    struct canvas old = *canvas;
    *canvas = (struct canvas){0};
    canvas_resize(canvas, width, height);
    canvas_fill(canvas, BLACK);
    for (int y = 0; y < old.height; y++)
        for (int x = 0; x < old.width; x++)
            canvas_put(canvas, x, y, *canvas_at(&old, x, y));
    canvas_close(&old);
}

void draw_protocol_resize(struct draw_protocol *protocol, int width, int height)
{
    resize(&protocol->draft.canvas, width, height);
    resize(&protocol->shown.canvas, width, height);
    protocol->fresh = true;
}

void draw_protocol_close(struct draw_protocol *protocol)
{
    drawing_close(&protocol->draft);
    drawing_close(&protocol->shown);
    image_close(&protocol->pnm.image);
}
