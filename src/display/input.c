#include "display/input.h"

#include "base/text.h"
#include "display/screen.h"
#include "tmux/quote.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BIND "bind-key -T " SESSION_HOST " "
#define SEND "send-keys -t " SERVER_PANE

/* A key ends the message that holds a guest's terminal; see conf/grid/terminal.conf. */
#define HOLD "if-shell -F '#{moving}' { display-message -d 5000 -F '#{E:status-format[0]}' }"

enum { PASTE_KEYS = 8, TYPING_GAP_MS = 10, PASTE_GAP_MS = 250 };

static void bind_host(struct link *link, struct listener reply, const char *key, const char *line)
{
    link_ask(link, reply, BIND "-- %s %s %s Enter", quote_word(key).text, SEND,
             quote_word(line).text);
}

/* Only run-shell gives send-keys a format, which here says whose key it is. */
static void bind_guests(struct link *link, const struct binding *binding)
{
    bool leaves = binding->guest_use == GUEST_LEAVES;
    link_send(link, "bind-key -T %s -- %s { run-shell -C \"%s '%c%d #{client_pid}' Enter\" ; %s }",
              SESSION_GUEST, quote_word(binding->key).text, SEND, leaves ? LINE_LEAVE : LINE_KEY,
              binding->code, leaves ? "detach-client" : HOLD);
}

/* No format gives the name of the key that was pressed, so each has a binding that spells it. */
static void bind_name(struct link *screen, const char *kept, const char *modifiers, const char *key)
{
    struct string name = text_printf("%s%s", modifiers, key);
    /* It may fail: which keys and characters exist depends on tmux's version and locale. */
    if (!strstr(kept, text_printf(" %s ", name.text).text))
        bind_host(screen, link_may_fail, name.text,
                  text_printf("%c%s%c", LINE_NAME, name.text, LINE_NAME_END).text);
}

/* Makes all the host's keys but those in `kept` report their own names, in place of a code. */
static void bind_names(struct link *screen, const char *kept)
{
    enum { LAST_CYRILLIC = 0x45f };
    static const char *const modifiers[] = {"", "M-", "C-", "S-", "C-M-", "C-S-", "M-S-", "C-M-S-"};
    static const char names[] =
        "Up Down Left Right Home End IC DC NPage PPage Space Tab BTab Enter BSpace Escape "
        "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 "
        "KP0 KP1 KP2 KP3 KP4 KP5 KP6 KP7 KP8 KP9 KP/ KP* KP- KP+ KP. KPEnter";
    /* A terminal's own echo drops part of a long burst, and would act on a control character. */
    link_send(screen,
              "respawn-pane -k -t %s 'PATH=$PATH:/usr/bin:/bin; "
              "stty -echo -icanon -iexten -isig -ixon; exec cat'",
              SERVER_PANE);
    char name[KEY_NAME_SIZE];
    for (int i = COUNT(modifiers) - 1; i >= 0; i--)
        for (int at = 0, used; sscanf(names + at, "%15s%n", name, &used) == 1; at += used)
            bind_name(screen, kept, modifiers[i], name);
    for (char key[] = "!"; *key <= '~'; ++*key) {
        bind_name(screen, kept, "", key);
        bind_name(screen, kept, "M-", key);
        /* C-i and C-m are Tab and Enter. */
        if ((*key >= 'a' && *key <= 'z' && !strchr("im", *key)) || strchr("\\]^_", *key)) {
            bind_name(screen, kept, "C-", key);
            bind_name(screen, kept, "C-M-", key);
        }
    }
    /* From 3.3, send-keys with no key passes on the one that was pressed. 3.2a has only these. */
    for (uint32_t code = 0xa0; code <= LAST_CYRILLIC; code++)
        bind_name(screen, kept, "", text_encode(code).text);
    link_send(screen, BIND "Any { %s %c ; %s ; %s %c Enter }", SEND, LINE_CHARACTER, SEND, SEND,
              LINE_NAME_END);
    /* User2 and User3 are a paste's brackets. What lies between them is keys like any others. */
    link_send(screen, BIND "User2 %s Enter", SEND);
    link_send(screen, BIND "User3 %s Enter", SEND);
    /* Right behind Escape, the terminal's status reads as one key with it. */
    link_send(screen, BIND "M-User1 %s %cEscape%c Enter %c Enter", SEND, LINE_NAME, LINE_NAME_END,
              LINE_STATUS);
}

static void confirm(void *context, const struct control_event *reply)
{
    struct input *input = context;
    const struct binding *binding = input->unconfirmed++;
    if (reply->kind == CONTROL_REPLY || input->link->broken)
        return;
    input->link->broken = true;
    error_set(&input->link->complaint,
              "%s: '%s' is not a key; it takes tmux's names, such as i, F5 or C-n",
              binding->origin ? binding->origin : "tmux failed", binding->key);
}

void input_bind(struct input *input, struct link *screen, const struct binding *bindings, int count,
                const char *kept_keys)
{
    input->link = screen;
    input->unconfirmed = bindings;
    for (const struct binding *binding = bindings; binding < bindings + count; binding++) {
        struct string line =
            text_printf("%c%d", binding->rare ? LINE_UNBOUND : LINE_KEY, binding->code);
        bind_host(screen, (struct listener){confirm, input}, binding->key, line.text);
        /* Right behind Escape, the terminal's status (User1) reads as one key with it. */
        if (strcmp(binding->key, "Escape") == 0)
            link_send(screen, BIND "M-User1 %s %s Enter %c Enter", SEND, line.text, LINE_STATUS);
        if (binding->guest_use != GUEST_LACKS)
            bind_guests(screen, binding);
    }
    if (kept_keys)
        bind_names(screen, kept_keys);
}

/*
 * A mouse key's name says what happened, as in "held 1", "up 1" or "wheel up", and over the nest's
 * pane goes on to the column and row in that. Only run-shell gives send-keys a format.
 */
static void bind_mouse(struct link *screen, const char *key, const char *report)
{
    static const char *const modifiers[] = {"", "C-", "M-", "S-"};
    static const char *const places[] = {"Pane", "Border", "StatusDefault"};
    for (int i = 0; i < COUNT(modifiers); i++)
        for (int place = 0; place < COUNT(places); place++)
            link_send(screen, BIND "%s%s%s run-shell -C \"%s '%c%s%s%c' Enter\"", modifiers[i], key,
                      places[place], SEND, LINE_NAME, report,
                      place ? "" : "#{?pane_active, #{mouse_x} #{mouse_y},}", LINE_NAME_END);
}

void input_follow(struct input *input, const struct frame *frame)
{
    static const char *const keys[] = {"MouseUp",     "MouseDragEnd", "MouseDown",
                                       "SecondClick", "TripleClick",  "MouseDrag"};
    if (frame->mouse == input->mouse)
        return;
    input->mouse = frame->mouse;
    for (int i = 0; i < 3 * COUNT(keys); i++)
        bind_mouse(input->link, text_printf("%s%d", keys[i / 3], i % 3 + 1).text,
                   text_printf("%s %d", i / 3 < 2 ? "up" : "held", i % 3 + 1).text);
    bind_mouse(input->link, "WheelUp", "wheel up");
    bind_mouse(input->link, "WheelDown", "wheel down");
    /* Guests have sessions and key tables of their own, with neither this nor those bindings. */
    link_send(input->link, "set-option -t " SESSION_HOST " mouse %s", input->mouse ? "on" : "off");
}

void input_uncover(struct input *input, struct nest *nest)
{
    if (!input->dismissed)
        return;
    input->covered = input->dismissed = false;
    link_send(input->link, "copy-mode -q -t %s", SCREEN_PANE);
    for (int i = 0; nest && i < nest->server_count; i++)
        for (int y = nest->bands[i].top; y < nest->bands[i].bottom; y += nest->bands[i].stack)
            link_send(&nest->links[i], "copy-mode -q -t %s:", band_session(nest->bands, y).text);
}

void input_post(struct input *input, enum display_event_kind kind, int value)
{
    buffer_add(&input->events, &(struct display_event){kind, .value = value},
               sizeof(struct display_event));
}

bool input_next(struct input *input, struct display_event *event)
{
    *event = (struct display_event){.kind = DISPLAY_GUEST};
    if (clients_next_change(input->clients, &event->guest))
        return true;
    if (input->events.length == 0)
        return false;
    memcpy(event, input->events.data, sizeof *event);
    buffer_drop(&input->events, sizeof *event);
    return true;
}

void input_close(struct input *input)
{
    buffer_close(&input->events);
    buffer_close(&input->echo);
}

static bool is_pasting(const struct input *input)
{
    return input->unbound >= PASTE_KEYS;
}

/* A key with no binding of its own comes as it was typed, and counts only if it is past ASCII. */
static void take_name(struct input *input, const char *line)
{
    struct display_event event = {.kind = DISPLAY_TYPED};
    size_t length = strcspn(line, "\r\n");
    if (length < 3 || length - 2 >= sizeof event.name || line[length - 1] != LINE_NAME_END)
        return;
    memcpy(event.name, line + 1, length - 2);
    if (line[0] == LINE_NAME || (length > 3 && text_character_length(event.name) == length - 2))
        buffer_add(&input->events, &event, sizeof event);
}

static void take_guests_line(struct input *input, struct client *client, char kind, int number)
{
    struct display_event event = {DISPLAY_KEY, number, .guest = client->guest};
    if (kind == LINE_LEAVE)
        client_leave(client);
    else if (kind == LINE_KEY)
        buffer_add(&input->events, &event, sizeof event);
}

static void take_line(struct input *input, const char *line, int64_t now_ms)
{
    char *rest = NULL;
    bool is_name = line[0] == LINE_NAME || line[0] == LINE_CHARACTER;
    int number = isdigit(line[1] & 255) && !is_name ? (int)strtol(line + 1, &rest, 10) : 0;
    struct client *client =
        clients_find(input->clients, rest && *rest == ' ' ? (int)strtol(rest, NULL, 10) : 0);
    if (!client)
        return;
    (line[0] == LINE_STATUS ? client_answer : client_press)(client, now_ms);
    if (client->guest.id) {
        take_guests_line(input, client, line[0], number);
        return;
    }
    if (input->covered && (line[0] == LINE_KEY || line[0] == LINE_NAME)) {
        input->dismissed = true;
    } else if ((line[0] == LINE_KEY || (line[0] == LINE_UNBOUND && number)) && !is_pasting(input)) {
        input_post(input, DISPLAY_KEY, number);
    } else if (is_name) {
        take_name(input, line);
    } else if (line[0] == LINE_AWAY || line[0] == LINE_COVERED) {
        if (line[0] == LINE_COVERED)
            input->covered = true;
        input_post(input, DISPLAY_AWAY, 0);
    }
}

void input_read(struct input *input, int64_t now_ms)
{
    const char *first = buffer_text(&input->echo), *line, *end;
    if (!strchr(first, '\n'))
        return;
    if (now_ms - input->last_ms > (is_pasting(input) ? PASTE_GAP_MS : TYPING_GAP_MS))
        input->unbound = 0;
    bool was_pasting = is_pasting(input);
    for (line = first; (end = strchr(line, '\n')); line = end + 1) {
        if (line[0] == LINE_UNBOUND) {
            input->unbound += !is_pasting(input);
            input->last_ms = now_ms;
        }
    }
    if (is_pasting(input) && !was_pasting)
        input_post(input, DISPLAY_AWAY, 0);
    for (line = first; (end = strchr(line, '\n')); line = end + 1)
        take_line(input, line, now_ms);
    buffer_drop(&input->echo, (size_t)(line - first));
}
