/* The guarantees that all stored files share, tried on each of them. */
#include "unit/store/scratch.h"

#include "store/choices.h"
#include "store/saved.h"
#include "store/scores.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <time.h>

static struct attempt attempt = {.id = 12345678901234567890U, .speed = speeds};

static bool read_scores(void)
{
    struct ranking ranking;
    bool loaded = scores_load(&ranking, &error) && ranking.count > 0;
    ranking_close(&ranking);
    return loaded;
}

static const struct attempt *with_score(int number)
{
    snake->score = 1000 + number;
    attempt.game = game;
    return &attempt;
}

static bool write_scores(int number)
{
    return scores_add(with_score(number), 0, &error);
}

static bool read_saved(void)
{
    struct summary *games;
    int count;
    bool read = saved_list(&games, &count, 0, &error) && count == 1;
    free(games);
    return read;
}

static bool write_saved(int number)
{
    return saved_write(with_score(number), 0, &error);
}

static bool read_choices(void)
{
    struct choices choices;
    return choices_read(&choices, &error) && *choices.names[SETTING_MODE];
}

static bool write_choices(int number)
{
    (void)number;
    return choices_set(SETTING_MODE, "wrap", &error);
}

static const struct kind {
    const char *name, *sample;
    bool (*read)(void); /* true if the file is there, whole and not empty */
    bool (*write)(int number);
} kinds[] = {
    {"scores", "scores-v1.txt", read_scores, write_scores},
    {"games/12345678901234567890", "saved-v1.txt", read_saved, write_saved},
    {"choices", "choices-v1.txt", read_choices, write_choices},
};

static const struct kind *kind;
static char sample[2048];

/* Installs the next kind's sample: `for (kind = NULL; next_kind();)`. */
static bool next_kind(void)
{
    kind = kind ? kind + 1 : kinds;
    if (kind == kinds + COUNT(kinds))
        return false;
    mkdir(data_path("games"), 0700);
    snprintf(sample, sizeof sample, "%s", install_sample(kind->sample, kind->name));
    start(MODE_WRAP, 10, 5, 1);
    return true;
}

static void assert_refused_and_kept(const char *bytes, size_t count, const char *message)
{
    write_bytes(data_path(kind->name), bytes, count);
    assert_false(kind->read());
    assert_contains(error.text, message);
    assert_false(kind->write(1));
    assert_contains(error.text, data_path(kind->name));
    assert_contains(error.text, "move it away");
    assert_memory_equal(read_file(data_path(kind->name)), bytes, count);
    assert_int_equal(scratch_text.length, count);
}

static void a_file_cut_at_any_byte_is_damaged_and_never_overwritten(void **state)
{
    (void)state;
    for (kind = NULL; next_kind();)
        for (size_t length = 0; length < strlen(sample) - 1; length++)
            assert_refused_and_kept(sample, length, "is damaged (line ");
}

static void a_stray_line_or_nul_is_damage(void **state)
{
    (void)state;
    for (kind = NULL; next_kind();) {
        assert_refused_and_kept(sample, strlen(sample) + 1, "is damaged");
        memcpy(sample + strlen(sample), "more\n", sizeof "more\n");
        assert_refused_and_kept(sample, strlen(sample), "unexpected \"more\"");
        strchr(sample, '\n')[1] = '?';
        assert_refused_and_kept(sample, strlen(sample), "is damaged (line 2: expected");
    }
}

static void a_file_from_a_newer_version_is_never_overwritten(void **state)
{
    (void)state;
    for (kind = NULL; next_kind();) {
        strchr(sample, '\n')[-1] = '9';
        assert_refused_and_kept(sample, strlen(sample),
                                "from a newer snakemux (format 9); upgrade");
    }
}

static void crlf_a_mark_and_blank_lines_read_like_a_clean_file(void **state)
{
    (void)state;
    for (kind = NULL; next_kind();) {
        struct buffer untidy = {0}, clean = {0};
        assert_true(kind->write(1));
        buffer_add_text(&clean, read_file(data_path(kind->name)));
        buffer_add_text(&untidy, "\xef\xbb\xbf\r\n");
        for (char *line = strtok(sample, "\n"); line; line = strtok(NULL, "\n"))
            buffer_printf(&untidy, "%s \r\n\r\n", line);
        write_file(data_path(kind->name), untidy.data);
        assert_true(kind->read() && kind->write(1));
        assert_string_equal(read_file(data_path(kind->name)), clean.data);
        buffer_close(&untidy);
        buffer_close(&clean);
    }
}

static bool write_within(int bytes)
{
    struct rlimit size = {(rlim_t)bytes, (rlim_t)bytes}, core = {0, 0};
    return setrlimit(RLIMIT_CORE, &core) == 0 && setrlimit(RLIMIT_FSIZE, &size) == 0 &&
           kind->write(1);
}

static bool hears_of_full_disk(int bytes)
{
    signal(SIGXFSZ, SIG_IGN);
    return !write_within(bytes) && strstr(error.text, "cannot write") &&
           strstr(error.text, strerror(EFBIG));
}

static void a_full_disk_is_reported_and_leaves_the_old_file(void **state)
{
    (void)state;
    for (kind = NULL; next_kind();) {
        assert_int_equal(await(spawn(hears_of_full_disk, 20)), 0);
        assert_string_equal(read_file(data_path(kind->name)), sample);
        assert_true(kind->write(1));
    }
}

static bool dies_at_byte(int bytes)
{
    signal(SIGXFSZ, SIG_DFL);
    return write_within(bytes);
}

static void a_death_halfway_through_the_text_leaves_the_old_file(void **state)
{
    (void)state;
    for (kind = NULL; next_kind();) {
        int bytes = 0, status;
        for (; (status = await(spawn(dies_at_byte, bytes))) != 0; bytes += 13) {
            assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
            assert_string_equal(read_file(data_path(kind->name)), sample);
        }
        assert_true(bytes > 0 && kind->read());
    }
}

static int under_way[2];

static bool write_for_ever(int number)
{
    if (write(under_way[1], "", 1) == 1)
        while (kind->write(number++))
            continue;
    return false;
}

static void a_kill_at_any_moment_leaves_a_whole_file_and_no_lock(void **state)
{
    (void)state;
    assert_int_equal(pipe(under_way), 0);
    for (kind = NULL; next_kind();) {
        for (int round = 0; round < 40; round++) {
            char byte;
            pid_t writer = spawn(write_for_ever, round * 10000);
            assert_int_equal(read(under_way[0], &byte, 1), 1);
            /* The pause only spreads the kills over the steps of a save. Any length will do. */
            nanosleep(&(struct timespec){.tv_nsec = round * 100000L}, NULL);
            kill(writer, SIGKILL);
            assert_true(WIFSIGNALED(await(writer)));
            assert_true(kind->read());
        }
        assert_true(kind->write(1000000));
    }
    close(under_way[0]);
    close(under_way[1]);
}

/* Permissions do not bind root, so a process that is root becomes nobody first. */
static bool hears_of_unwritable_folder(int number)
{
    enum { NOBODY = 65534 };
    return (geteuid() != 0 || setuid(NOBODY) == 0) && !kind->write(number) &&
           strstr(error.text, "cannot write") && strstr(error.text, strerror(EACCES));
}

static void an_unwritable_folder_is_reported_and_leaves_the_old_file(void **state)
{
    (void)state;
    for (kind = NULL; next_kind();) {
        assert_true(chmod("snakemux", 0555) == 0 && chmod("snakemux/games", 0555) == 0);
        assert_int_equal(chmod(".", 0755), 0);
        int status = await(spawn(hears_of_unwritable_folder, 1));
        assert_true(chmod("snakemux", 0700) == 0 && chmod("snakemux/games", 0700) == 0);
        assert_int_equal(status, 0);
        assert_string_equal(read_file(data_path(kind->name)), sample);
    }
}

static void a_held_lock_keeps_others_out_until_it_is_closed(void **state)
{
    (void)state;
    int held, other;
    assert_int_equal(file_lock("scores", &held, &error), FILE_OK);
    assert_int_equal(file_lock("scores", &other, &error), FILE_BUSY);
    assert_contains(error.text, "another process holds its lock");
    close(held);
    assert_int_equal(file_lock("scores", &other, &error), FILE_OK);
    close(other);
}

static void without_an_absolute_xdg_data_home_the_folder_is_made_under_home(void **state)
{
    (void)state;
    setenv("XDG_DATA_HOME", "relative", 1);
    assert_true(write_choices(1));
    assert_int_equal(access(".local/share/snakemux/choices", F_OK), 0);
    unsetenv("HOME");
    assert_false(write_choices(1));
    assert_contains(error.text, "set HOME or XDG_DATA_HOME");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_cut_at_any_byte_is_damaged_and_never_overwritten),
        SCRATCH_TEST(a_stray_line_or_nul_is_damage),
        SCRATCH_TEST(a_file_from_a_newer_version_is_never_overwritten),
        SCRATCH_TEST(crlf_a_mark_and_blank_lines_read_like_a_clean_file),
        SCRATCH_TEST(a_full_disk_is_reported_and_leaves_the_old_file),
        SCRATCH_TEST(a_death_halfway_through_the_text_leaves_the_old_file),
        SCRATCH_TEST(a_kill_at_any_moment_leaves_a_whole_file_and_no_lock),
        SCRATCH_TEST(an_unwritable_folder_is_reported_and_leaves_the_old_file),
        SCRATCH_TEST(a_held_lock_keeps_others_out_until_it_is_closed),
        SCRATCH_TEST(without_an_absolute_xdg_data_home_the_folder_is_made_under_home),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
