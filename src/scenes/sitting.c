#include "scenes/sitting.h"

#include "base/alloc.h"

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
    for (; *place; place = &(*place)->next)
        if (strcmp((*place)->guest.name, guest->name) == 0 &&
            (person_is_friend(*place) || !person_is_here(*place)))
            return *place;
    return *place = alloc_zeroed(1, sizeof **place);
}

struct person *sitting_hear(struct sitting *sitting, const struct guest *guest)
{
    struct person *person = sitting_find(sitting, guest->id);
    if (!person && guest->presence != PRESENCE_HERE)
        return NULL;
    int64_t since_ms = person ? person->guest.since_ms : guest->since_ms;
    person = person ? person : recognise(sitting, guest);
    person->guest = *guest;
    person->guest.since_ms = since_ms;
    return person;
}

struct person *sitting_first(const struct sitting *sitting, bool friends)
{
    struct person *first = NULL;
    for (struct person *person = sitting->people; person; person = person->next)
        if (person_is_here(person) && person_is_friend(person) == friends &&
            (!first || person->guest.since_ms < first->guest.since_ms))
            first = person;
    return first;
}

void sitting_forget_results(struct sitting *sitting)
{
    for (struct person *person = sitting->people; person; person = person->next)
        person->won = person->lost = 0;
    sitting->beside.won = sitting->beside.lost = 0;
}
