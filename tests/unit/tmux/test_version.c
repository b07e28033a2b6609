#include "check.h"

#include "base/macros.h"
#include "tmux/version.h"

static void each_version_finds_its_row(void **state)
{
    (void)state;
    static const struct {
        const char *said, *flag;
        bool cuts_formats;
    } cases[] = {
        {"tmux 3.2\n", "''", false},       {"tmux 3.6a", "''", false},
        {"tmux 3.7a\n", "-E", true},       {"tmux 3.7c", "-E", true},
        {"tmux next-3.8", "-dE", true},    {"tmux 3.8-rc", "-dE", true},
        {"tmux 3.10", "-dE", true},        {"tmux 4.0", "-dE", true},
        {"tmux openbsd-7.4", "''", false}, {"tmux openbsd-8.0", "-dE", true},
        {"tmux master", "''", false},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        const struct version *version = version_find(cases[i].said);
        assert_null(version->refusal);
        assert_contains(version->empty_window, cases[i].flag);
        assert_int_equal(version->cuts_formats, cases[i].cuts_formats);
    }
}

static void a_refusal_names_the_version_to_install(void **state)
{
    (void)state;
    static const char *const old[] = {"tmux 3.1c\n", "tmux 2.9a", "tmux next-3.1", "", "sh: oops"};
    for (int i = 0; i < COUNT(old); i++)
        assert_contains(version_find(old[i])->refusal, "install tmux 3.2");
    assert_contains(version_find("tmux 3.7\n")->refusal, "install tmux 3.7a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_version_finds_its_row),
        cmocka_unit_test(a_refusal_names_the_version_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
