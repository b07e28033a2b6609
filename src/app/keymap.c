#include "app/keymap.h"

#include <stdio.h>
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

/* A code is the action, plus so much for the hand and for the key's letter, if it is one. */
enum { HAND_UNIT = ACTION_COUNT, LETTER_UNIT = 256 };

struct ui_event keymap_event(int code)
{
    int key = code % LETTER_UNIT;
    if (code < 0 || key / HAND_UNIT > HAND_LEFT)
        return (struct ui_event){.kind = UI_TIME};
    return (struct ui_event){UI_KEY, (enum action)(key % HAND_UNIT), (enum hand)(key / HAND_UNIT),
                             .letter = (char)(code / LETTER_UNIT)};
}

static void bind_each(struct buffer *bindings, const char *names, enum action action,
                      enum hand hand, const char *origin)
{
    enum guest_use use = action <= ACTION_LEFT || action == ACTION_CONFIRM ? GUEST_PRESSES
                         : action == ACTION_QUIT                           ? GUEST_LEAVES
                                                                           : GUEST_LACKS;
    struct binding binding = {"", origin, .guest_use = use, .rare = action == ACTION_LETTER};
    char *key = binding.key;
    for (int used; sscanf(names, "%127s%n", key, &used) == 1; names += used) {
        binding.code =
            (int)(action + HAND_UNIT * hand) + (key[1] ? 0 : LETTER_UNIT * (key[0] & 127));
        buffer_add(bindings, &binding, sizeof binding);
        if (strncasecmp(key, "KP", 2) == 0) {
            memmove(key, key + 2, strlen(key) - 1);
            buffer_add(bindings, &binding, sizeof binding);
        }
    }
}

struct buffer keymap_bindings(const struct options *options, bool slides)
{
    struct buffer bindings = {0};
    for (int i = 0; i < COUNT(built_in); i++)
        bind_each(&bindings, built_in[i].names, built_in[i].action, built_in[i].hand, NULL);
    bind_each(&bindings, slides ? "PPage" : "", ACTION_LEFT, HAND_RIGHT, NULL);
    bind_each(&bindings, slides ? "NPage" : "", ACTION_RIGHT, HAND_RIGHT, NULL);
    for (enum action action = 0; action < ACTION_COUNT; action++)
        bind_each(&bindings, options->keys[action].names, action, HAND_RIGHT,
                  options->keys[action].origin);
    return bindings;
}
