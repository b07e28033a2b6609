#include "game/recording.h"

#include "base/alloc.h"

#include <stdlib.h>

void recording_begin(struct recording *recording, const struct game *game)
{
    recording_close(recording);
    recording->start = *game;
}

void recording_close(struct recording *recording)
{
    free(recording->keys);
    free(recording->handovers);
    recording->keys = NULL;
    recording->handovers = NULL;
    recording->steps = recording->key_count = recording->handover_count = 0;
}

/* There is always room up to the next power of two. */
void recording_add(struct recording *recording, struct recorded_key key)
{
    size_t count = (size_t)recording->key_count++;
    if ((count & (count - 1)) == 0)
        recording->keys = alloc_resize(recording->keys, MAX(2 * count, 1) * sizeof key);
    recording->keys[count] = key;
}

void recording_add_handover(struct recording *recording, struct recorded_handover handover)
{
    size_t count = (size_t)recording->handover_count++;
    recording->handovers = alloc_resize(recording->handovers, (count + 1) * sizeof handover);
    recording->handovers[count] = handover;
}

void recording_copy(struct recording *copy, const struct recording *recording)
{
    *copy = *recording;
    copy->keys = NULL;
    copy->handovers = NULL;
    copy->key_count = copy->handover_count = 0;
    for (int i = 0; i < recording->handover_count; i++)
        recording_add_handover(copy, recording->handovers[i]);
    for (int i = 0; i < recording->key_count; i++)
        recording_add(copy, recording->keys[i]);
}

/* A key that changes nothing, as most of a pilot's and all of a held one's do, is not kept. */
void recording_steer(struct recording *recording, struct game *game, int snake,
                     enum direction direction, bool aim)
{
    struct snake *steered = &game->snakes[snake];
    int count = steered->turn_count;
    enum direction gaze = snake_gaze(steered);
    if (aim)
        steered->turn_count = 0;
    game_turn(game, snake, direction);
    if (!recording || (steered->turn_count == count && snake_gaze(steered) == gaze))
        return;
    struct recorded_key key = {recording->steps, (uint8_t)snake, (uint8_t)direction, aim && count};
    if (recording->key_count == RECORDING_MAX_KEYS)
        recording_begin(recording, game);
    else
        recording_add(recording, key);
}

void recording_step(struct recording *recording, struct game *game)
{
    if (recording && recording->steps == RECORDING_MAX_STEPS)
        recording_begin(recording, game);
    if (recording)
        recording->steps++;
    (game->status == GAME_STAGE_OVER ? game_next_stage : game_step)(game);
}

void recording_hand_over(struct recording *recording, struct game *game, int snake,
                         const struct holder *holder)
{
    arena_hand_over(game, snake, holder);
    if (recording)
        recording_add_handover(recording,
                               (struct recorded_handover){recording->steps, snake, *holder});
}

/* A handover touches nothing that a key does, so between two steps their order does not matter. */
static void press_keys(struct playback *playback, struct game *game)
{
    const struct recording *recording = playback->recording;
    for (; playback->handovers < recording->handover_count; playback->handovers++) {
        const struct recorded_handover *handover = &recording->handovers[playback->handovers];
        if (handover->step > playback->steps)
            break;
        arena_hand_over(game, handover->snake, &handover->holder);
    }
    for (; playback->keys < recording->key_count; playback->keys++) {
        struct recorded_key key = recording->keys[playback->keys];
        if (key.step > playback->steps)
            return;
        recording_steer(NULL, game, key.snake, key.direction, key.aim);
    }
}

struct playback playback_begin(const struct recording *recording, struct game *game)
{
    struct playback playback = {.recording = recording};
    *game = recording->start;
    press_keys(&playback, game);
    return playback;
}

bool playback_step(struct playback *playback, struct game *game)
{
    if (playback->steps == playback->recording->steps || game->status == GAME_OVER ||
        game->status == GAME_WON)
        return false;
    recording_step(NULL, game);
    playback->steps++;
    press_keys(playback, game);
    return true;
}
