/* A game is the file games/ID, and its claim is a lock on one byte of playing.lock. */
#include "store/saved.h"

#include "base/alloc.h"
#include "base/text.h"
#include "store/attempt_text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define GAMES "games"
#define FIRST_RELEASE_FILE "saved"

/* Never closed, as closing any descriptor of the file would end all of this process's claims. */
static int claims_fd = -1;

static struct flock claim_of(uint64_t id, short type)
{
    return (struct flock){
        .l_type = type, .l_whence = SEEK_SET, .l_start = (off_t)(id % INT32_MAX), .l_len = 1};
}

bool saved_claim(uint64_t id, struct error *error)
{
    struct flock claim = claim_of(id, F_WRLCK);
    if (claims_fd < 0 && (claims_fd = file_open_lock("playing", error)) < 0)
        return false;
    return fcntl(claims_fd, F_SETLK, &claim) == 0 ||
           (errno == EAGAIN || errno == EACCES
                ? FAIL(error, "that game is open in another terminal")
                : FAIL(error, "cannot lock the game: %s", strerror(errno)));
}

void saved_release(uint64_t id)
{
    struct flock claim = claim_of(id, F_UNLCK);
    fcntl(claims_fd, F_SETLK, &claim);
}

static bool is_claimed_elsewhere(uint64_t id)
{
    struct flock claim = claim_of(id, F_WRLCK);
    if (claims_fd < 0)
        claims_fd = file_open_lock("playing", &(struct error){""});
    return fcntl(claims_fd, F_GETLK, &claim) == 0 && claim.l_type != F_UNLCK;
}

static enum file_result read_summary(const char *file, struct summary *summary, struct error *error)
{
    struct saved_text text = {attempt_new(), (int64_t)file_changed_s(file) * 1000, .skim = true};
    enum file_result result = stored_read(&saved_text_format, file, &text, error);
    if (result == FILE_OK) {
        *summary = attempt_summary(text.attempt);
        summary->saved_ms = text.saved_ms;
        struct tm *day = localtime_r(&(time_t){(time_t)(text.saved_ms / 1000)}, &(struct tm){0});
        strftime(summary->date, sizeof summary->date, "%Y-%m-%d %H:%M", day);
    }
    attempt_free(text.attempt);
    return result;
}

/*
 * Moves the one saved game of release 0.1.0 in with the others. A window of that release that
 * quits late writes its file again, when the game may have gone further here.
 */
static bool adopt_first_release_game(struct error *error)
{
    struct summary old, moved = {.moves = -1};
    enum file_result result = read_summary(FIRST_RELEASE_FILE, &old, error);
    if (result != FILE_OK || is_claimed_elsewhere(old.id))
        return result != FILE_FAILED;
    struct string file = file_numbered(GAMES, old.id);
    return read_summary(file.text, &moved, error) != FILE_FAILED &&
           (moved.moves >= old.moves ? stored_remove(FIRST_RELEASE_FILE, error)
                                     : stored_move(FIRST_RELEASE_FILE, file.text, error));
}

static int compare_games(const void *first, const void *second)
{
    const struct summary *left = first, *right = second;
    int order = !left->worth - !right->worth;
    return order ? order : (left->saved_ms < right->saved_ms) - (left->saved_ms > right->saved_ms);
}

bool saved_list(struct summary **games, int *count, int64_t now_ms, struct error *error)
{
    bool whole = adopt_first_release_game(error);
    glob_t files = file_list(GAMES);
    struct summary *game = *games = alloc_zeroed(files.gl_pathc, sizeof *game);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        uint64_t id;
        enum file_result result = text_to_u64(strrchr(files.gl_pathv[i], '/') + 1, &id)
                                      ? read_summary(file_numbered(GAMES, id).text, game, error)
                                      : FILE_MISSING;
        whole &= result != FILE_FAILED;
        if (result != FILE_OK)
            continue;
        game->elsewhere = is_claimed_elsewhere(game->id);
        game->saved_ms = game->saved_ms > now_ms ? 0 : game->saved_ms; /* A clock was wrong. */
        game++;
    }
    globfree(&files);
    *count = (int)(game - *games);
    qsort(*games, (size_t)*count, sizeof *game, compare_games);
    return whole;
}

bool saved_exists(uint64_t id)
{
    return file_changed_s(file_numbered(GAMES, id).text) != 0;
}

struct attempt *saved_open(uint64_t id, struct error *error)
{
    struct saved_text text = {.attempt = attempt_new()};
    error_set(error, "that game has been finished or discarded in another terminal");
    if (saved_claim(id, error) &&
        stored_read(&saved_text_format, file_numbered(GAMES, id).text, &text, error) == FILE_OK)
        return text.attempt;
    saved_release(id);
    attempt_free(text.attempt);
    return NULL;
}

static bool may_replace(const char *file, struct error *error)
{
    return read_summary(file, &(struct summary){0}, error) != FILE_FAILED;
}

bool saved_write(const struct attempt *attempt, int64_t now_ms, struct error *error)
{
    struct buffer lines = {0};
    saved_text_write(attempt, now_ms, &lines);
    struct string file = file_numbered(GAMES, attempt->id);
    struct stored_format format = attempt_text_format(saved_text_format, attempt);
    bool written = may_replace(file.text, error) && stored_write(&format, file.text, &lines, error);
    buffer_close(&lines);
    return written;
}

bool saved_remove(uint64_t id, struct error *error)
{
    struct string file = file_numbered(GAMES, id);
    return may_replace(file.text, error) && stored_remove(file.text, error);
}

bool saved_discard(uint64_t id, struct error *error)
{
    bool discarded = saved_claim(id, error) && saved_remove(id, error);
    saved_release(id);
    return discarded;
}
