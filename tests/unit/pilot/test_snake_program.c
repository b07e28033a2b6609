#include "unit/game/scene.h"

#include "pilot/pilot.h"
#include "pilot/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static struct snake_program program;
static const struct pilot_kind kind = {"mine", .program = &program};

static struct pilot *start_script(const char *script)
{
    char path[] = "/tmp/snakemux-test-XXXXXX";
    int fd = mkstemp(path);
    dprintf(fd, "#!/bin/sh\n%s\n", script);
    assert_true(fchmod(fd, 0700) == 0 && close(fd) == 0);
    program = (struct snake_program){.keeps_errors = true};
    assert_true(snake_program_name(&program, path, (int)strlen(path)));
    return pilot_new(&kind, 0);
}

static void finish(struct pilot *pilot)
{
    pilot_free(pilot);
    buffer_close(&program.log.text);
    unlink(program.path);
}

/* Shows it the position, and waits until it has answered or is overdue. */
static enum direction ask(struct pilot *pilot)
{
    pilot_show(pilot, &game, PROGRAM_ANSWER_MS);
    pilot_wait(pilot, -1);
    return pilot_choose(pilot, &game);
}

static struct buffer request_of(const struct game *shown)
{
    struct buffer line = {0};
    request_write(shown, (struct request){.game_id = 1}, &line);
    return line;
}

/* The first answer comes only with the second request, and the second never. */
static void a_late_answer_is_not_taken_for_the_next(void **state)
{
    (void)state;
    start(MODE_WRAP, 11, 11, 1);
    struct pilot *pilot = start_script("read -r a; read -r a; echo up; cat >/dev/null");
    pilot_show(pilot, &game, 1);
    assert_int_equal(pilot_choose(pilot, &game), DIRECTION_RIGHT);
    game_step(&game);
    assert_int_equal(ask(pilot), DIRECTION_RIGHT);
    assert_int_equal(pilot_late_answers(pilot), 2);
    finish(pilot);
}

static void under_the_devil_the_snake_goes_where_the_program_says(void **state)
{
    (void)state;
    start(MODE_WILD, 11, 11, 1);
    game.wild = (struct wild){.surprise = SURPRISE_DEVIL, .surprise_moves = 5};
    struct pilot *pilot = start_script("while read -r a; do echo up; done");
    game_turn(&game, 0, ask(pilot));
    game_step(&game);
    assert_int_equal(snake->heading, DIRECTION_UP);
    finish(pilot);
}

static void
a_request_longer_than_a_pipe_arrives_whole_and_only_the_end_of_errors_stays(void **state)
{
    (void)state;
    start(MODE_WRAP, 200, 100, 1);
    memset(game.board.ground, GROUND_WALL, 8000);
    struct pilot *pilot = start_script("head -n 1 >&2; echo up; cat");
    assert_int_equal(ask(pilot), DIRECTION_UP);
    pilot_free(pilot);
    assert_true(program.log.cut && program.log.text.length == (size_t)64 * 1024);
    assert_contains(program.log.text.data, "\"you\":");
    finish(NULL);
}

static void food_is_a_hazard_while_it_kills(void **state)
{
    (void)state;
    start_bare(MODE_WILD, 11, 11);
    put(THING_APPLE, 10, 0);
    struct buffer hungry = request_of(&game);
    game.wild = (struct wild){.surprise = SURPRISE_GLUTTED, .surprise_moves = 5};
    struct buffer glutted = request_of(&game);
    assert_contains(hungry.data, "\"food\":[{\"x\":10,\"y\":10}],\"hazards\":[]");
    assert_contains(glutted.data, "\"food\":[],\"hazards\":[{\"x\":10,\"y\":10}]");
    buffer_close(&hungry);
    buffer_close(&glutted);
}

static void a_request_shows_neither_the_generator_nor_a_queued_turn(void **state)
{
    (void)state;
    start(MODE_VERSUS, 11, 11, 1);
    struct buffer before = request_of(&game);
    game.rng.state++;
    game_turn(&game, 1, DIRECTION_UP);
    struct buffer after = request_of(&game);
    assert_string_equal(before.data, after.data);
    buffer_close(&before);
    buffer_close(&after);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_answer_is_not_taken_for_the_next),
        cmocka_unit_test(under_the_devil_the_snake_goes_where_the_program_says),
        cmocka_unit_test(
            a_request_longer_than_a_pipe_arrives_whole_and_only_the_end_of_errors_stays),
        cmocka_unit_test(food_is_a_hazard_while_it_kills),
        cmocka_unit_test(a_request_shows_neither_the_generator_nor_a_queued_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
