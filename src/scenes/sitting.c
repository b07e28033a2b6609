#include "scenes/sitting.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool person_is_here(const struct person *person)
{
    return person && person->guest.presence < PRESENCE_DROPPED;
}

bool person_is_friend(const struct person *person)
{
    return person && person->guest.name[0];
}

void sitting_close(struct sitting *sitting)
{
    buffer_close(&sitting->winners);
    while (sitting->people) {
        struct person *first = sitting->people;
        sitting->people = first->next;
        free(first);
    }
}

struct person *sitting_find(const struct sitting *sitting, int id)
{
    struct person *person = sitting->people;
    while (person && person->guest.id != id)
        person = person->next;
    return person;
}

/* Whose a new terminal is. */
static struct person *recognise(struct sitting *sitting, const struct guest *guest)
{
    struct person **place = &sitting->people;
    int number = 1;
    for (; *place; place = &(*place)->next) {
        if (strcmp((*place)->guest.name, guest->name) == 0 &&
            (person_is_friend(*place) || !person_is_here(*place)))
            return *place;
        number += !person_is_friend(*place);
    }
    struct person *person = alloc_zeroed(1, sizeof *person);
    *place = person;
    if (guest->name[0])
        memcpy(person->name, guest->name, sizeof person->name);
    else
        snprintf(person->name, sizeof person->name, "Guest %d", number);
    return person;
}

/* Gives the person that time in the queue, or the first after it that nobody else has. */
static void join_queue(const struct sitting *sitting, struct person *person, int64_t since_ms)
{
    person->since_ms = -1;
    for (const struct person *other = sitting->people; other;) {
        bool taken = other->since_ms == since_ms;
        since_ms += taken;
        other = taken ? sitting->people : other->next;
    }
    person->since_ms = since_ms;
}

struct person *sitting_hear(struct sitting *sitting, const struct guest *guest)
{
    struct person *person = sitting_find(sitting, guest->id);
    if (!person && guest->presence != PRESENCE_HERE)
        return NULL;
    if (!person) {
        person = recognise(sitting, guest);
        join_queue(sitting, person, guest->since_ms);
    }
    person->guest = *guest;
    return person;
}

void sitting_bench(struct sitting *sitting, struct person *person, bool benched)
{
    person->benched = benched;
    for (const struct person *other = sitting->people; benched && other; other = other->next)
        person->since_ms = MAX(person->since_ms, other->since_ms + 1);
}

void sitting_add_win(struct sitting *sitting, const char *name)
{
    buffer_add(&sitting->winners, name, strlen(name) + 1);
}

/* How often the name stands between `from` and `end`. */
static int count_wins(const char *name, const char *from, const char *end)
{
    int wins = 0;
    for (; from < end; from += strlen(from) + 1)
        wins += strcmp(from, name) == 0;
    return wins;
}

struct string sitting_list_wins(const struct sitting *sitting, const char *host, int columns)
{
    enum { NAME_COLUMNS = 12 };
    struct string list = {""};
    const char *first = buffer_text(&sitting->winners), *end = first + sitting->winners.length;
    for (int wins = (int)sitting->winners.length / 2; wins > 0; wins--) {
        for (const char *name = first; name < end; name += strlen(name) + 1) {
            if (count_wins(name, first, name) || count_wins(name, name, end) != wins)
                continue;
            const char *shown = strcmp(name, ARENA_YOU) == 0 ? host : name;
            struct string longer = text_printf(
                "%s%s %.*s %d", list.text,
                list.text[0] ? " " : "Wins:", (int)text_fit(shown, NAME_COLUMNS), shown, wins);
            if (text_columns(longer.text) > columns)
                return list;
            list = longer;
        }
    }
    return list;
}

void sitting_go_on(struct sitting *sitting, bool keeps_results)
{
    for (struct person *person = sitting->people; person; person = person->next) {
        person->benched = false;
        if (!keeps_results)
            person->won = person->lost = 0;
    }
    if (!keeps_results) {
        sitting->beside.won = sitting->beside.lost = 0;
        buffer_clear(&sitting->winners);
    }
}
