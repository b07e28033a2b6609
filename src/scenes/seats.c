#include "scenes/seats.h"

#include "base/text.h"
#include "draw/line.h"
#include "scenes/arena_view.h"
#include "scenes/layout.h"

#include <stdio.h>
#include <string.h>

static bool is_arena(const struct match *match)
{
    return match->attempt->game.mode->arena;
}

/* The least terminal for a guest in the arena, who must not force half size on the others. */
static struct extent arena_needs(const struct match *match, const struct context *context)
{
    struct extent extent = layout_game(&match->attempt->game);
    int zoom =
        zoom_to_fit(extent.width, extent.height, context->host_columns, context->host_rows - 1);
    zoom = MAX(MIN(zoom, ZOOM_PLAIN), ZOOM_HALF);
    return (struct extent){zoom_columns(zoom, extent.width), zoom_rows(zoom, extent.height) + 1};
}

static bool is_cramped(const struct match *match, const struct context *context,
                       const struct person *person)
{
    struct extent needs = arena_needs(match, context);
    return is_arena(match) &&
           (person->guest.columns < needs.width || person->guest.rows < needs.height);
}

/* A guest takes over only a built-in rival's snake. */
static bool is_left_to_programs(const struct match *match)
{
    for (int snake = 1; snake < game_snakes(&match->attempt->game); snake++)
        if (!match->seats[snake].kind || pilot_is_rival(match->seats[snake].kind))
            return false;
    return is_arena(match);
}

static bool may_play(const struct match *match, const struct context *context,
                     const struct person *person)
{
    if (!match || match->replay || !person_is_here(person) || person->benched)
        return false;
    if (is_arena(match))
        return !is_left_to_programs(match) && !is_cramped(match, context, person);
    return match_people(match) > 1 && person_is_friend(person) == match->invites;
}

static bool waits(const struct match *match, const struct context *context,
                  const struct person *person)
{
    return may_play(match, context, person) &&
           match_seat_of(match, person->guest.id) == GAME_NOBODY;
}

/* Of those who wait, the one who has done so longest; or null. */
static struct person *find_first(const struct match *match, const struct context *context)
{
    struct person *first = NULL;
    for (struct person *person = context->sitting.people; person; person = person->next)
        if (waits(match, context, person) && (!first || person->since_ms < first->since_ms))
            first = person;
    return first;
}

/* Among those who wait, from 1. */
static int find_place(const struct match *match, const struct context *context,
                      const struct person *person)
{
    int place = 1;
    for (const struct person *other = context->sitting.people; other; other = other->next)
        place += waits(match, context, other) && other->since_ms < person->since_ms;
    return place;
}

/* One whose link has closed keeps the seat to the end of a match that has begun. */
static bool keeps_seat(const struct match *match, const struct seat *seat,
                       const struct person *next)
{
    const struct person *person = seat->person;
    if (!person || person->benched)
        return false;
    if (person_is_here(person))
        return match_has_begun(match) || seat->ready || person->since_ms < next->since_ms;
    return person->guest.presence == PRESENCE_DROPPED && match_has_begun(match) &&
           match->phase != MATCH_ENDED;
}

/* Nobody inherits another's rounds. */
static void fill_second_seat(struct match *match, struct context *context)
{
    struct seat *seat = &match->seats[1];
    struct person *first = find_first(match, context);
    if (!first)
        return;
    if (keeps_seat(match, seat, first))
        seat->person->since_ms =
            MIN(seat->person->since_ms, first->since_ms - 1); /* for a rematch */
    else if (!seat->person || !match_has_begun(match))
        *seat = (struct seat){.person = first};
    else if (!context->covered)
        context->next.kind = GO_AGAIN;
}

static bool is_free(const struct match *match, int snake)
{
    const struct seat *seat = &match->seats[snake];
    return seat->kind && pilot_is_rival(seat->kind) && !seat->person;
}

/* The seat that the person last had, or else the last that is free; or GAME_NOBODY. */
static int find_free_seat(const struct match *match, const struct person *person)
{
    int snake = game_snakes(&match->attempt->game) - 1;
    if (person->snake && person->snake <= snake && is_free(match, person->snake))
        return person->snake;
    while (snake > 0 && !is_free(match, snake))
        snake--;
    return snake > 0 ? snake : GAME_NOBODY;
}

/* Puts the points of whoever holds the snake in `old`, and gives it to `next`, who has theirs. */
static void swap_holder(struct match *match, int snake, struct holder *old, struct holder next)
{
    const struct snake *held = &match->attempt->game.snakes[snake];
    *old = (struct holder){.score = held->score, .kills = held->kills};
    memcpy(old->name, held->name, sizeof old->name);
    next.anew = true;
    match_hand_over(match, snake, &next);
}

/* One who would pass for the computer's snake, or for `other`, gets a full stop. */
static void set_name(struct holder *holder, int snake, const char *name, const char *other)
{
    bool taken = strcmp(name, arena_names[snake]) == 0 || strcmp(name, other) == 0;
    text_copy_printable(holder->name, sizeof holder->name - taken, name);
    if (taken)
        memcpy(holder->name + strlen(holder->name), ".", sizeof ".");
}

static void take_over(struct match *match, const struct context *context, int snake,
                      struct person *person)
{
    if (person->round_id != match->attempt->id)
        person->earned = (struct holder){0};
    set_name(&person->earned, snake, person->name, context->settings.name);
    person->round_id = match->attempt->id;
    person->snake = snake;
    match->seats[snake].person = person;
    match->attempt->ranked = false;
    swap_holder(match, snake, &match->seats[snake].displaced, person->earned);
}

/* In a round that was saved, a snake may have the name and the points of a guest. */
static void return_points(struct match *match, const struct context *context, int snake)
{
    for (struct person *person = context->sitting.people; person; person = person->next) {
        struct holder theirs, computer = {0};
        set_name(&theirs, snake, person->name, context->settings.name);
        if (strcmp(theirs.name, match->attempt->game.snakes[snake].name) != 0)
            continue;
        person->round_id = match->attempt->id;
        person->snake = snake;
        snprintf(computer.name, sizeof computer.name, "%s", arena_names[snake]);
        swap_holder(match, snake, &person->earned, computer);
    }
}

/* For a snake that no guest holds. */
static void name_snake(struct match *match, const struct context *context, int snake)
{
    const struct pilot_kind *kind = match->seats[snake].kind;
    const struct snake *held = &match->attempt->game.snakes[snake];
    struct holder holder = {.score = held->score, .kills = held->kills};
    bool in_company = match->invites || context->sitting.people;
    if (kind && pilot_is_rival(kind))
        snprintf(holder.name, sizeof holder.name, "%s", arena_names[snake]);
    else
        set_name(&holder, snake,
                 kind         ? kind->name
                 : in_company ? context->settings.name
                              : ARENA_YOU,
                 "");
    if (strcmp(holder.name, held->name) != 0)
        match_hand_over(match, snake, &holder);
}

static void fill_arena(struct match *match, const struct context *context)
{
    for (int snake = 0; snake < game_snakes(&match->attempt->game); snake++) {
        struct seat *seat = &match->seats[snake];
        if (seat->person && !may_play(match, context, seat->person)) {
            swap_holder(match, snake, &seat->person->earned, seat->displaced);
            seat->person = NULL;
        }
        if (is_free(match, snake))
            return_points(match, context, snake);
        if (!seat->person)
            name_snake(match, context, snake);
    }
    struct person *first;
    for (int snake; (first = find_first(match, context)) &&
                    (snake = find_free_seat(match, first)) != GAME_NOBODY;)
        take_over(match, context, snake, first);
}

void seats_fill(struct match *match, struct context *context)
{
    if (!is_arena(match))
        fill_second_seat(match, context);
    else if (!match->replay && match->phase != MATCH_ENDED)
        fill_arena(match, context);
    else if (!match->replay && context->sitting.people)
        name_snake(match, context, 0);
}

const struct person *seats_second(const struct match *match, const struct sitting *sitting)
{
    return match->seats[1].person ? match->seats[1].person : &sitting->beside;
}

void seats_tally(const struct match *match, struct sitting *sitting)
{
    int winner = match->replay ? GAME_NOBODY : match_winner(match);
    if (winner != GAME_NOBODY && is_arena(match)) {
        bool is_host = !match->seats[winner].kind;
        sitting_add_win(sitting, is_host ? ARENA_YOU : match->attempt->game.snakes[winner].name);
    } else if (winner != GAME_NOBODY && match_people(match) > 1) {
        struct person *second = match->seats[1].person ? match->seats[1].person : &sitting->beside;
        ++*(winner ? &second->won : &second->lost);
    }
}

static const char *hints_for_player(const struct match *match)
{
    if (is_arena(match) && (match->phase == MATCH_ENDED || match->phase == MATCH_WAITING))
        return "The host starts,q leave";
    if (!match_awaits_players(match))
        return "arrows steer,q leave";
    return match->phase == MATCH_ENDED ? "Enter rematch" : "Enter ready,q leave";
}

/* What a guest must know is in the badge, as a long status leaves no room for hints. */
static struct badge badge_for(const struct match *match, const struct context *context,
                              const struct person *person, int snake)
{
    const struct theme *theme = context->settings.theme;
    struct badge badge = {"Watching", theme->frame.bar, theme->frame.hints};
    if (snake != GAME_NOBODY && is_arena(match)) {
        badge = arena_badge(&match->attempt->game, snake, theme);
    } else if (snake != GAME_NOBODY) {
        snprintf(badge.text, sizeof badge.text, "You are %s",
                 person_is_friend(person) ? person->name : "P2");
    } else if (person->benched) {
        snprintf(badge.text, sizeof badge.text, "Watching: the host has freed your seat");
    } else if (waits(match, context, person)) {
        snprintf(badge.text, sizeof badge.text, "Watching, %.12s in line",
                 line_ordinal(find_place(match, context, person)).text);
    } else if (match && is_left_to_programs(match)) {
        snprintf(badge.text, sizeof badge.text, "Watching: programs hold the seats");
    } else if (match && !match->replay && is_cramped(match, context, person)) {
        struct extent needs = arena_needs(match, context);
        snprintf(badge.text, sizeof badge.text, "Watching: enlarge to %dx%d to play", needs.width,
                 needs.height);
    }
    return badge;
}

void seats_address(const struct match *match, const struct context *context, struct person *person,
                   struct frame frame)
{
    int snake = person->benched ? GAME_NOBODY : match_seat_of(match, person->guest.id);
    frame.badge = badge_for(match, context, person, snake);
    line_fit_hints(&frame, person->guest.columns,
                   frame.xray != XRAY_OFF ? ""
                   : snake == GAME_NOBODY ? "q leave"
                                          : hints_for_player(match));
    person->line = (struct guest_line){person->guest.id, .badge = frame.badge};
    text_copy_printable(person->line.hints, sizeof person->line.hints, frame.hints);
}

void seats_describe_queue(const struct match *match, const struct context *context,
                          struct frame *frame)
{
    const struct person *first = find_first(match, context);
    int others = -1;
    for (const struct person *person = context->sitting.people; person; person = person->next)
        others += waits(match, context, person);
    if (first && others)
        line_add(frame, "Next: %s +%d", first->name, others);
    else if (first)
        line_add(frame, "Next: %s", first->name);
}
