#include "app/keymap.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A key of the keypad, such as KP+, also binds its plain twin, which is how it mostly arrives. */
static const struct {
    const char *names;
    enum action action;
    enum hand hand;
} built_in[] = {
    {"Up S-Up C-Up C-S-Up k K", ACTION_UP, HAND_RIGHT},
    {"w W", ACTION_UP, HAND_LEFT},
    {"Down S-Down C-Down C-S-Down j J", ACTION_DOWN, HAND_RIGHT},
    {"s S", ACTION_DOWN, HAND_LEFT},
    {"Left S-Left C-Left C-S-Left h H", ACTION_LEFT, HAND_RIGHT},
    {"a A", ACTION_LEFT, HAND_LEFT},
    {"Right S-Right C-Right C-S-Right l L", ACTION_RIGHT, HAND_RIGHT},
    {"d D", ACTION_RIGHT, HAND_LEFT},
    {"p P Space", ACTION_PAUSE, HAND_RIGHT},
    {"C-j KPEnter", ACTION_CONFIRM, HAND_RIGHT},
    {"Escape", ACTION_MENU, HAND_RIGHT},
    {"q Q C-c", ACTION_QUIT, HAND_RIGHT},
    {"x X C-x", ACTION_XRAY, HAND_RIGHT},
    {"KP+ =", ACTION_FASTER, HAND_RIGHT},
    {"KP- _", ACTION_SLOWER, HAND_RIGHT},
    {"?", ACTION_HELP, HAND_RIGHT},
    {"KP.", ACTION_STEP, HAND_RIGHT},
    {"r R", ACTION_REPLAY, HAND_RIGHT},
    {"b c e f g i m n o t u v y z ! 0 1 2 3 4 5 6 7 8 9", ACTION_LETTER, HAND_RIGHT},
};

/* A code has the hand and the action below this, and the key's letter, if it is one, above. */
enum { LETTER_UNIT = 256 };

static int code_of(enum action action, enum hand hand)
{
    return (int)hand * ACTION_COUNT + (int)action;
}

struct ui_event keymap_event(int code)
{
    char letter = (char)(code / LETTER_UNIT);
    code %= LETTER_UNIT;
    if (code < 0 || code > code_of(ACTION_COUNT - 1, HAND_LEFT))
        return (struct ui_event){.kind = UI_TIME};
    return (struct ui_event){.kind = UI_KEY,
                             .action = (enum action)(code % ACTION_COUNT),
                             .hand = (enum hand)(code / ACTION_COUNT),
                             .letter = letter};
}

/* Cuts `names` into words, and returns what follows it. */
static char *bind_each(struct keymap *keymap, char *names, enum action action, enum hand hand,
                       const char *origin)
{
    char *next = names + strlen(names) + 1, *rest;
    enum guest_use use = action <= ACTION_LEFT || action == ACTION_CONFIRM ? GUEST_PRESSES
                         : action == ACTION_QUIT                           ? GUEST_LEAVES
                                                                           : GUEST_LACKS;
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        struct binding binding = {name, origin, code_of(action, hand), use,
                                  action == ACTION_LETTER};
        binding.code += name[1] ? 0 : LETTER_UNIT * (name[0] & 127);
        keymap->bindings[keymap->count++] = binding;
        if (strncasecmp(name, "KP", 2) == 0) {
            binding.key += 2;
            keymap->bindings[keymap->count++] = binding;
        }
    }
    return next;
}

void keymap_init(struct keymap *keymap, const struct options *options, bool slides)
{
    *keymap = (struct keymap){0};
    for (int i = 0; i < COUNT(built_in); i++)
        buffer_add(&keymap->names, built_in[i].names, strlen(built_in[i].names) + 1);
    if (slides)
        buffer_add(&keymap->names, "PPage\0NPage", sizeof "PPage\0NPage");
    for (int i = 0; i < ACTION_COUNT; i++)
        buffer_add(&keymap->names, options->keys[i].names, strlen(options->keys[i].names) + 1);
    /* A name and its separator take at least two bytes for each binding. */
    keymap->bindings = alloc_zeroed(keymap->names.length / 2, sizeof *keymap->bindings);
    char *names = keymap->names.data;
    for (int i = 0; i < COUNT(built_in); i++)
        names = bind_each(keymap, names, built_in[i].action, built_in[i].hand, NULL);
    if (slides) {
        names = bind_each(keymap, names, ACTION_LEFT, HAND_RIGHT, NULL);
        names = bind_each(keymap, names, ACTION_RIGHT, HAND_RIGHT, NULL);
    }
    for (enum action action = 0; action < ACTION_COUNT; action++)
        names = bind_each(keymap, names, action, HAND_RIGHT, options->keys[action].origin);
}

void keymap_close(struct keymap *keymap)
{
    free(keymap->bindings);
    buffer_close(&keymap->names);
    *keymap = (struct keymap){0};
}
