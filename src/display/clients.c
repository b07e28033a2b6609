#include "display/clients.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "tmux/quote.h"

#include <stdlib.h>
#include <string.h>

enum { REDRAW_MS = 20 /* after an answer, for the frame that it brings to go out first */ };

void clients_close(struct clients *clients)
{
    free(clients->guests);
}

static void add_session(struct link *link, const char *name, const char *keys)
{
    link_send(link, "new-session -d -c / -s %s%s", name,
              strcmp(name, SESSION_HOST) == 0 ? "" : " -t " SESSION_HOST);
    link_send(link, "set-option -t %s key-table %s", name, keys);
}

void clients_open(struct clients *clients)
{
    add_session(clients->link, SESSION_HOST, SESSION_HOST);
    add_session(clients->link, SESSION_GUEST, SESSION_GUEST);
}

static void note_dismissal(void *context, const struct control_event *reply)
{
    struct clients *clients = context;
    (void)reply;
    clients->dismissing = false;
    clients_list(clients);
}

void clients_invite(struct clients *clients, bool invited)
{
    if (invited == clients->invited)
        return;
    clients->invited = invited;
    clients->dismissing = !invited;
    if (invited)
        add_session(clients->link, SESSION_FRIEND, SESSION_GUEST);
    else
        link_ask(clients->link, (struct listener){note_dismissal, clients},
                 "kill-session -t =" SESSION_FRIEND);
}

static bool is_attached(const struct client *client)
{
    return client->guest.presence < PRESENCE_DROPPED;
}

struct client *clients_find(struct clients *clients, int id)
{
    for (int i = 0; i < clients->guest_count; i++)
        if (clients->guests[i].guest.id == id)
            return &clients->guests[i];
    return id ? NULL : &clients->host;
}

static void set_presence(struct client *client, enum presence presence)
{
    if (presence != client->guest.presence)
        client->changed = true;
    client->guest.presence = presence;
}

/* `about` is a friend's variable, or empty. tmux has sent the first query as the client came. */
static struct client *add_guest(struct clients *clients, const char *path, int id,
                                const char *about)
{
    int index = 0;
    while (index < clients->guest_count &&
           (is_attached(&clients->guests[index]) || clients->guests[index].changed))
        index++;
    clients->guest_count = MAX(clients->guest_count, index + 1);
    clients->guests =
        alloc_resize(clients->guests, (size_t)clients->guest_count * sizeof *clients->guests);
    struct client *client = &clients->guests[index];
    *client = (struct client){.guest = {.id = id, .since_ms = clock_wall_ms()}, .changed = true};
    snprintf(client->path, sizeof client->path, "%s", path);
    client->badge.ink = UINT32_MAX; /* tmux may still have that of another who had this path. */
    char *name;
    int64_t since_ms = strtoll(about, &name, 10);
    if (*name == ' ') {
        client->guest.since_ms = since_ms;
        snprintf(client->guest.name, sizeof client->guest.name, "%s", name + 1);
    }
    return client;
}

/* A friend who returns finds their last client still there, on its dead link. */
static void put_out_earlier(struct clients *clients, const struct client *newest)
{
    for (struct client *old = clients->guests; old < clients->guests + clients->guest_count; old++)
        if (old != newest && is_attached(old) && newest->guest.name[0] &&
            strcmp(old->guest.name, newest->guest.name) == 0)
            link_ask(clients->link, link_may_fail, "detach-client -t %s",
                     quote_word(old->path).text);
}

/* A line of the list is "SESSION PATH PID COLUMNSxROWS:ABOUT". */
static void read_client(struct clients *clients, const char *line)
{
    char session[16], path[CLIENT_PATH_SIZE], pid[16], size[16], about[64] = "";
    int id, columns = 0, rows = 0;
    if (sscanf(line, "%15s %63s %15s %15[^:]:%63[^\n]", session, path, pid, size, about) < 4 ||
        !text_to_int(pid, 1, INT32_MAX, &id))
        return;
    bool is_friend = strcmp(session, SESSION_FRIEND) == 0;
    if (strcmp(session, SESSION_HOST) == 0)
        memcpy(clients->host.path, path, sizeof path);
    if (!is_friend && strcmp(session, SESSION_GUEST) != 0)
        return;
    struct client *client = clients_find(clients, id);
    if (!client) {
        client = add_guest(clients, path, id, is_friend ? about : "");
        put_out_earlier(clients, client);
    }
    text_to_size(size, &columns, &rows);
    if (columns != client->guest.columns || rows != client->guest.rows)
        client->changed = true;
    client->guest.columns = columns;
    client->guest.rows = rows;
}

static void read_list(void *context, const struct control_event *reply)
{
    struct clients *clients = context;
    for (int i = 0; i < clients->guest_count; i++) {
        struct client *client = &clients->guests[i];
        struct string words = text_printf(" %s %d ", client->path, client->guest.id);
        if (is_attached(client) && !strstr(reply->text, words.text))
            set_presence(client, PRESENCE_DROPPED);
    }
    for (const char *line = reply->text, *end; (end = strchr(line, '\n')); line = end + 1)
        read_client(clients, line);
}

void clients_list(struct clients *clients)
{
    link_ask(clients->link, (struct listener){read_list, clients},
             "list-clients -F '#{?client_control_mode,none,#S} #{client_name} #{client_pid} "
             "#{client_width}x#{client_height}:#{E:@own_" CLIENT_FRIEND_VARIABLE "}'");
}

bool clients_have_guest(const struct clients *clients)
{
    for (int i = 0; i < clients->guest_count; i++)
        if (is_attached(&clients->guests[i]))
            return true;
    return false;
}

bool clients_next_change(struct clients *clients, struct guest *guest)
{
    for (int i = 0; i < clients->guest_count; i++) {
        if (clients->guests[i].changed) {
            clients->guests[i].changed = false;
            *guest = clients->guests[i].guest;
            return true;
        }
    }
    return false;
}

struct string client_variable(const char *name, const char *path)
{
    const char *slash = strrchr(path, '/');
    return text_printf("%s_%s", name, slash ? slash + 1 : path);
}

void clients_ask(struct clients *clients, struct client *client, int64_t now_ms)
{
    client->awaited = true;
    client->asked_ms = now_ms;
    if (!client->path[0]) /* tmux asks a terminal as it attaches. */
        return;
    /* The query goes out whenever this variable has changed. */
    link_send(clients->link, "set-environment -g %s '%.*s'",
              client_variable("query", client->path).text, (int)(++client->queries % 8), "0000000");
    if (client != &clients->host)
        link_ask(clients->link, link_may_fail, "refresh-client -S -t %s",
                 quote_word(client->path).text);
}

void client_answer(struct client *client, int64_t now_ms)
{
    if (client->awaited)
        client->trip_ms = MIN(MAX(now_ms - client->asked_ms, 1),
                              client->trip_ms ? client->trip_ms : CLIENT_STALL_MS);
    client->awaited = false;
    client->answered_ms = now_ms;
}

/* An answer can be lost, as in a paste. After a stall, any key earns the terminal a new try. */
void client_press(struct client *client, int64_t now_ms)
{
    if (now_ms >= client_stall_ms(client))
        client->awaited = false;
}

void client_leave(struct client *client)
{
    set_presence(client, PRESENCE_LEFT);
}

void client_forget(struct client *client)
{
    *client = (struct client){.queries = client->queries};
}

int64_t client_stall_ms(const struct client *client)
{
    return client->awaited && client->answered_ms ? client->asked_ms + CLIENT_STALL_MS
                                                  : CLOCK_NEVER;
}

int64_t clients_watch(struct clients *clients, bool drawn, bool moving, int64_t now_ms)
{
    bool turned = moving != clients->moving;
    clients->moving = moving;
    if (turned)
        link_send(clients->link, "set-environment -g moving %d", moving);
    int64_t due_ms = CLOCK_NEVER;
    for (int i = 0; i < clients->guest_count; i++) {
        struct client *client = &clients->guests[i];
        if (!is_attached(client))
            continue;
        int64_t ask_ms = client->awaited ? CLOCK_NEVER
                         : turned        ? now_ms
                         : moving        ? client->answered_ms + REDRAW_MS
                         : drawn         ? client->asked_ms + CLIENT_ASK_EVERY_MS
                                         : CLOCK_NEVER;
        if (now_ms >= ask_ms)
            clients_ask(clients, client, now_ms);
        else if (moving)
            due_ms = MIN(due_ms, ask_ms);
        bool stalled = now_ms >= client_stall_ms(client);
        set_presence(client, stalled ? PRESENCE_STALLED : PRESENCE_HERE);
        due_ms = MIN(due_ms, client->changed ? now_ms
                             : stalled       ? CLOCK_NEVER
                                             : client_stall_ms(client));
    }
    return due_ms;
}
