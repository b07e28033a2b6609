/* Any bytes are refused by line, or give frames whose words are safe, however they are cut. */
#include "base/text.h"
#include "media/draw_protocol.h"

#include <assert.h>
#include <string.h>

static bool feed(struct draw_protocol *pad, const uint8_t *bytes, size_t count, size_t piece,
                 struct error *error)
{
    draw_protocol_resize(pad, 1 + (int)(count % 9), 1 + (int)(count % 7));
    for (size_t at = 0; at < count; at += piece)
        if (!draw_protocol_feed(pad, bytes + at, MIN(count - at, piece), error))
            return false;
    return draw_protocol_finish(pad, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    struct draw_protocol whole = {0}, cut = {0};
    struct error whole_error = {""}, cut_error = {""};
    bool good = feed(&whole, bytes, count, count, &whole_error);
    bool also_good = feed(&cut, bytes, count, 1 + count % 13, &cut_error);
    assert(good == also_good && strcmp(whole_error.text, cut_error.text) == 0);
    assert(good || text_after(whole_error.text, "line "));

    const struct drawing *shown = &whole.shown;
    for (int i = 0; i < shown->canvas.width * shown->canvas.height; i++)
        assert(pixel_equal(shown->canvas.pixels[i], cut.shown.canvas.pixels[i]));
    char printable[sizeof shown->text];
    text_copy_printable(printable, sizeof printable, shown->text);
    assert(strcmp(printable, shown->text) == 0 && !strpbrk(shown->eyes, "#\\\033"));
    struct canvas lettered = {0};
    canvas_resize(&lettered, shown->canvas.width, shown->canvas.height);
    lettered.zoom = ZOOM_PLAIN + (int)(count % ZOOM_MOST);
    labels_draw(&shown->labels, &shown->canvas, &lettered);
    for (int i = 0; i < lettered.pattern_count; i++) {
        uint32_t code = lettered.patterns[i].pattern.cells[(lettered.zoom - 1) / 2][0].code;
        assert(code == 0 || (code > ' ' && code != '#' && code != '\\'));
    }
    canvas_close(&lettered);
    draw_protocol_close(&whole);
    draw_protocol_close(&cut);
    return 0;
}
