#include "media/playlist.h"

#include "base/alloc.h"
#include "base/buffer.h"
#include "base/clock.h"

#include <dirent.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_PICTURE_MS = 1000 };

struct playlist_entry {
    struct buffer name;
    struct clip *clip;   /* while it plays; a pipe's for good, since it cannot be opened again */
    struct buffer fault; /* its first */
    bool is_bad;
};

struct playlist {
    struct clip_plan plan;
    struct playlist_entry *pages;
    int count, good_count;
    int at, step;
    bool turned; /* the canvas holds another page */
    int *faulty, fault_count;
};

static struct playlist_entry *open_page(const struct playlist *playlist)
{
    return &playlist->pages[playlist->at];
}

const char *playlist_title(const struct playlist *playlist)
{
    const char *name = open_page(playlist)->name.data;
    return strcmp(name, "-") == 0 ? "standard input" : name;
}

static void note_fault(struct playlist *playlist, const struct error *cause)
{
    struct playlist_entry *page = open_page(playlist);
    if (!page->fault.length) {
        struct error line;
        error_set(&line, "cannot show %s: %s", playlist_title(playlist), cause->text);
        buffer_add_text(&page->fault, line.text);
        playlist->faulty[playlist->fault_count++] = playlist->at;
    }
    page->is_bad = !page->clip || !clip_has_picture(page->clip);
    playlist->good_count -= page->is_bad;
}

/* Moves on until a file opens. */
static void turn(struct playlist *playlist)
{
    struct playlist_entry *page = open_page(playlist);
    if (page->clip && (page->is_bad || !clip_is_pipe(page->clip))) {
        clip_free(page->clip);
        page->clip = NULL;
    }
    playlist->turned = true;
    while (playlist->good_count) {
        playlist->at = (playlist->at + playlist->step + playlist->count) % playlist->count;
        page = open_page(playlist);
        struct error cause;
        if (page->is_bad)
            continue;
        if (page->clip || (page->clip = clip_new(page->name.data, playlist->plan, &cause)))
            return;
        note_fault(playlist, &cause);
    }
}

static void add_page(struct playlist *playlist, const char *name)
{
    playlist->pages = alloc_resize(playlist->pages, (size_t)(playlist->count + 1) * sizeof *playlist->pages);
    playlist->pages[playlist->count] = (struct playlist_entry){0};
    buffer_add_text(&playlist->pages[playlist->count++].name, name);
}

/* Adds a folder's regular files that are not hidden, by name. False if that is none. */
static bool add_folder(struct playlist *playlist, const char *name)
{
    struct dirent **entries = NULL;
    int before = playlist->count, count = scandir(name, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        struct buffer path = {0};
        struct stat file;
        buffer_printf(&path, "%s%s%s", name, name[strlen(name) - 1] == '/' ? "" : "/",
                      entries[i]->d_name);
        if (entries[i]->d_name[0] != '.' && stat(path.data, &file) == 0 && S_ISREG(file.st_mode))
            add_page(playlist, path.data);
        buffer_close(&path);
        free(entries[i]);
    }
    free(entries);
    return playlist->count > before;
}

struct playlist *playlist_new(const char *const *names, int count, struct clip_plan plan)
{
    struct playlist *playlist = alloc_zeroed(1, sizeof *playlist);
    *playlist = (struct playlist){.plan = plan, .step = 1};
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], "-") == 0 || !add_folder(playlist, names[i]))
            add_page(playlist, names[i]);
    playlist->faulty = alloc_zeroed((size_t)playlist->count, sizeof *playlist->faulty);
    playlist->good_count = playlist->count;
    playlist->at = playlist->count - 1;
    turn(playlist);
    int64_t deadline_ms = clock_now_ms() + FIRST_PICTURE_MS;
    while (playlist->good_count && !clip_has_begun(open_page(playlist)->clip) &&
           clock_now_ms() < deadline_ms) {
        struct pollfd input = {playlist_fd(playlist), POLLIN, 0};
        int ready = poll(&input, 1, clock_timeout_ms(MIN(deadline_ms, playlist_due_ms(playlist))));
        playlist_advance(playlist, ready > 0, clock_now_ms());
    }
    return playlist;
}

void playlist_free(struct playlist *playlist)
{
    for (int i = 0; i < playlist->count; i++) {
        clip_free(playlist->pages[i].clip);
        buffer_close(&playlist->pages[i].name);
        buffer_close(&playlist->pages[i].fault);
    }
    free(playlist->pages);
    free(playlist->faulty);
    free(playlist);
}

bool playlist_has_any(const struct playlist *playlist)
{
    return playlist->good_count > 0;
}

int playlist_fault_count(const struct playlist *playlist)
{
    return playlist->fault_count;
}

const char *playlist_fault(const struct playlist *playlist, int index)
{
    return playlist->pages[playlist->faulty[index]].fault.data;
}

int playlist_place(const struct playlist *playlist)
{
    return playlist->at + 1;
}

int playlist_count(const struct playlist *playlist)
{
    return playlist->count;
}

void playlist_step(struct playlist *playlist, int step)
{
    playlist->step = step;
    if (playlist->good_count > 1)
        turn(playlist);
}

int playlist_fd(const struct playlist *playlist)
{
    return clip_fd(open_page(playlist)->clip);
}

int64_t playlist_due_ms(const struct playlist *playlist)
{
    return clip_due_ms(open_page(playlist)->clip);
}

void playlist_advance(struct playlist *playlist, bool readable, int64_t now_ms)
{
    struct error cause;
    if (clip_advance(open_page(playlist)->clip, readable, now_ms, &cause))
        return;
    note_fault(playlist, &cause);
    if (open_page(playlist)->is_bad)
        turn(playlist);
}

void playlist_delay(struct playlist *playlist, int64_t delay_ms)
{
    clip_delay(open_page(playlist)->clip, delay_ms);
}

bool playlist_draw(struct playlist *playlist, struct canvas *canvas)
{
    bool blank = playlist->turned || !(canvas->pixels[0].colour & COLOUR_RGB);
    bool drew = clip_draw(open_page(playlist)->clip, canvas, blank);
    playlist->turned &= !drew;
    return drew;
}
