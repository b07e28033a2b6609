#include "media/album.h"

#include "base/alloc.h"
#include "base/buffer.h"
#include "base/clock.h"

#include <dirent.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_PICTURE_MS = 1000 };

struct album_page {
    struct buffer name;
    struct clip *clip;   /* while it plays; a pipe's for good, since it cannot be opened again */
    struct buffer fault; /* its first */
    bool is_bad;
};

struct album {
    struct clip_plan plan;
    struct album_page *pages;
    int count, good_count;
    int at, step;
    bool turned; /* the canvas holds another page */
    int *faulty, fault_count;
};

static struct album_page *open_page(const struct album *album)
{
    return &album->pages[album->at];
}

const char *album_title(const struct album *album)
{
    const char *name = open_page(album)->name.data;
    return strcmp(name, "-") == 0 ? "standard input" : name;
}

static void note_fault(struct album *album, const struct error *cause)
{
    struct album_page *page = open_page(album);
    if (!page->fault.length) {
        struct error line;
        error_set(&line, "cannot show %s: %s", album_title(album), cause->text);
        buffer_add_text(&page->fault, line.text);
        album->faulty[album->fault_count++] = album->at;
    }
    page->is_bad = !page->clip || !clip_has_picture(page->clip);
    album->good_count -= page->is_bad;
}

/* Moves on until a file opens. */
static void turn(struct album *album)
{
    struct album_page *page = open_page(album);
    if (page->clip && (page->is_bad || !clip_is_pipe(page->clip))) {
        clip_free(page->clip);
        page->clip = NULL;
    }
    album->turned = true;
    while (album->good_count) {
        album->at = (album->at + album->step + album->count) % album->count;
        page = open_page(album);
        struct error cause;
        if (page->is_bad)
            continue;
        if (page->clip || (page->clip = clip_new(page->name.data, album->plan, &cause)))
            return;
        note_fault(album, &cause);
    }
}

static void add_page(struct album *album, const char *name)
{
    album->pages = alloc_resize(album->pages, (size_t)(album->count + 1) * sizeof *album->pages);
    album->pages[album->count] = (struct album_page){0};
    buffer_add_text(&album->pages[album->count++].name, name);
}

/* Adds a folder's regular files that are not hidden, by name. False if that is none. */
static bool add_folder(struct album *album, const char *name)
{
    struct dirent **entries = NULL;
    int before = album->count, count = scandir(name, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        struct buffer path = {0};
        struct stat file;
        buffer_printf(&path, "%s%s%s", name, name[strlen(name) - 1] == '/' ? "" : "/",
                      entries[i]->d_name);
        if (entries[i]->d_name[0] != '.' && stat(path.data, &file) == 0 && S_ISREG(file.st_mode))
            add_page(album, path.data);
        buffer_close(&path);
        free(entries[i]);
    }
    free(entries);
    return album->count > before;
}

struct album *album_new(const char *const *names, int count, struct clip_plan plan)
{
    struct album *album = alloc_zeroed(1, sizeof *album);
    *album = (struct album){.plan = plan, .step = 1};
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], "-") == 0 || !add_folder(album, names[i]))
            add_page(album, names[i]);
    album->faulty = alloc_zeroed((size_t)album->count, sizeof *album->faulty);
    album->good_count = album->count;
    album->at = album->count - 1;
    turn(album);
    int64_t deadline_ms = clock_now_ms() + FIRST_PICTURE_MS;
    while (album->good_count && !clip_has_begun(open_page(album)->clip) &&
           clock_now_ms() < deadline_ms) {
        struct pollfd input = {album_fd(album), POLLIN, 0};
        int ready = poll(&input, 1, clock_timeout_ms(MIN(deadline_ms, album_due_ms(album))));
        album_advance(album, ready > 0, clock_now_ms());
    }
    return album;
}

void album_free(struct album *album)
{
    for (int i = 0; i < album->count; i++) {
        clip_free(album->pages[i].clip);
        buffer_close(&album->pages[i].name);
        buffer_close(&album->pages[i].fault);
    }
    free(album->pages);
    free(album->faulty);
    free(album);
}

bool album_has_any(const struct album *album)
{
    return album->good_count > 0;
}

int album_fault_count(const struct album *album)
{
    return album->fault_count;
}

const char *album_fault(const struct album *album, int index)
{
    return album->pages[album->faulty[index]].fault.data;
}

int album_place(const struct album *album)
{
    return album->at + 1;
}

int album_count(const struct album *album)
{
    return album->count;
}

void album_step(struct album *album, int step)
{
    album->step = step;
    if (album->good_count > 1)
        turn(album);
}

int album_fd(const struct album *album)
{
    return clip_fd(open_page(album)->clip);
}

int64_t album_due_ms(const struct album *album)
{
    return clip_due_ms(open_page(album)->clip);
}

void album_advance(struct album *album, bool readable, int64_t now_ms)
{
    struct error cause;
    if (clip_advance(open_page(album)->clip, readable, now_ms, &cause))
        return;
    note_fault(album, &cause);
    if (open_page(album)->is_bad)
        turn(album);
}

void album_delay(struct album *album, int64_t delay_ms)
{
    clip_delay(open_page(album)->clip, delay_ms);
}

bool album_draw(struct album *album, struct canvas *canvas)
{
    bool blank = album->turned || !(canvas->pixels[0].colour & COLOUR_RGB);
    bool drew = clip_draw(open_page(album)->clip, canvas, blank);
    album->turned &= !drew;
    return drew;
}
