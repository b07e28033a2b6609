/* Gives each test a data folder of its own, and ways to fill it and run processes in it. */
#ifndef TESTS_UNIT_STORE_SCRATCH_H
#define TESTS_UNIT_STORE_SCRATCH_H

#include "unit/game/scene.h"

#include "store/file.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_open, scratch_close)

static struct buffer scratch, scratch_path, scratch_text;

static inline int scratch_open(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    buffer_printf(&scratch, "%s/snakemux-test-XXXXXX",
                  temporary && temporary[0] == '/' ? temporary : "/tmp");
    return !mkdtemp(scratch.data) || setenv("HOME", scratch.data, 1) ||
           setenv("XDG_DATA_HOME", scratch.data, 1) || chdir(scratch.data) ||
           mkdir("snakemux", 0700);
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static inline int scratch_close(void **state)
{
    (void)state;
    int failed = chdir("/") || nftw(scratch.data, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    buffer_close(&scratch);
    buffer_close(&scratch_path);
    buffer_close(&scratch_text);
    return failed;
}

/* Valid until the next call. */
static inline const char *data_path(const char *name)
{
    static struct string path;
    path = file_data_path(name);
    return path.text;
}

static inline void write_bytes(const char *path, const char *bytes, size_t count)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
}

static inline void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

/* Valid until the next call. */
static inline const char *read_file(const char *path)
{
    struct error cause;
    buffer_clear(&scratch_text);
    if (file_read(path, 1 << 20, &scratch_text, &cause) != FILE_OK)
        fail_msg("%s", cause.text);
    return buffer_text(&scratch_text);
}

/* Puts a sample from tests/fixtures into the data folder, and returns its text like read_file. */
static inline const char *install_sample(const char *sample, const char *name)
{
    buffer_clear(&scratch_path);
    buffer_printf(&scratch_path, "%s/tests/fixtures/%s", SOURCE_DIR, sample);
    const char *text = read_file(scratch_path.data);
    write_file(data_path(name), text);
    return text;
}

/* Runs a job in a new process, which must not use cmocka's assertions. */
static inline pid_t spawn(bool (*job)(int number), int number)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0)
        _exit(job(number) ? EXIT_SUCCESS : EXIT_FAILURE);
    return child;
}

/* The status that waitpid gives: 0 if the job returned true. */
static inline int await(pid_t child)
{
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

#endif
