#include "display/screen.h"

#include "base/clock.h"
#include "base/text.h"
#include "tmux/quote.h"

#include <string.h>

/* The configuration types these into the echoing pane. A stray one, as a key's name, is harmless.
 */
enum { SIGN_RESIZED = '~', SIGN_PARTNER_STATUS = '^' };
enum { QUERY_EVERY_MS = 250, STALL_MS = 1000 };

static void add_session(struct link *link, const char *name, const char *keys)
{
    link_send(link, "new-session -d -c / -s %s%s", name,
              strcmp(name, SEAT_HOST) == 0 ? "" : " -t " SEAT_HOST);
    link_send(link, "set-option -t %s key-table %s", name, keys);
}

void screen_init(struct screen *screen, const struct server_site *site)
{
    struct link *link = &screen->link;
    screen->site = site;
    server_start(link, site, SCREEN_SOCKET, SCREEN_CONFIG);
    add_session(link, SEAT_HOST, SEAT_HOST);
    add_session(link, SEAT_PARTNER, SEAT_PARTNER);
    add_session(link, SEAT_WATCHER, SEAT_WATCHER);
    link_send(link, "split-window -db -c / -t %s", SCREEN_PANE);
    /* A key that no table takes would go on into the nest. */
    link_send(link, "select-pane -d -t " SEAT_HOST ":");
}

/* It may fail, as the guest may have just left. */
static void move_guest(struct screen *screen, const char *client, bool plays)
{
    link_ask_about(&screen->link, link_may_fail,
                   plays ? "switch-client -t " SEAT_PARTNER " -c"
                         : "switch-client -t " SEAT_WATCHER " -c",
                   client);
}

static void read_clients(void *context, const struct control_event *reply)
{
    struct screen *screen = context;
    struct clients *clients = &screen->clients;
    char session[16], name[CLIENT_NAME_SIZE], candidate[CLIENT_NAME_SIZE] = "";
    int watchers = 0;
    clients->partner[0] = '\0';
    clients->player = (struct player){0};
    /* tmux lists the oldest client first. */
    for (const char *line = reply->text, *end; (end = strchr(line, '\n')); line = end + 1) {
        struct player player = {0};
        char size[16] = "";
        if (sscanf(line, "%15s %63s%*[ ]%15[^:]:%31[^\n]", session, name, size, player.name) < 2)
            continue;
        text_to_size(size, &player.columns, &player.rows);
        bool is_friend = strcmp(session, SEAT_FRIEND) == 0;
        if (strcmp(session, SEAT_HOST) == 0) {
            memcpy(clients->host, name, sizeof name);
        } else if (strcmp(session, SEAT_PARTNER) == 0 && !clients->partner_wanted) {
            move_guest(screen, name, false);
        } else if (is_friend || strcmp(session, SEAT_PARTNER) == 0) {
            /* A friend who returns finds their last client still there, on its dead link. */
            if (is_friend && clients->partner[0])
                link_ask_about(&screen->link, link_may_fail, "detach-client -t", clients->partner);
            memcpy(clients->partner, name, sizeof name);
            clients->player = player;
        } else if (strcmp(session, SEAT_WATCHER) == 0 &&
                   watchers++ == (clients->any_watcher_will_do ? 0 : clients->watchers)) {
            memcpy(candidate, name, sizeof name);
        }
    }
    /* That brings a notice, and so a new list, in which it is the partner. */
    if (!clients->partner[0] && clients->partner_wanted && candidate[0])
        move_guest(screen, candidate, true);
    clients->any_watcher_will_do = false;
    clients->watchers = watchers;
}

void screen_list_clients(struct screen *screen)
{
    link_ask(&screen->link, (struct listener){read_clients, screen},
             "list-clients -F '#{?client_control_mode,none,#S} #{client_name} "
             "#{client_width}x#{client_height}:#{@friend}'");
}

void screen_want_partner(struct screen *screen, bool wanted)
{
    if (wanted == screen->clients.partner_wanted)
        return;
    screen->clients.partner_wanted = screen->clients.any_watcher_will_do = wanted;
    screen_list_clients(screen);
}

static void note_dismissal(void *context, const struct control_event *reply)
{
    struct screen *screen = context;
    (void)reply;
    screen->dismissing = false;
    screen_list_clients(screen);
}

void screen_invite(struct screen *screen, bool invited)
{
    if (invited == screen->invited)
        return;
    screen->invited = invited;
    screen->dismissing = !invited;
    if (invited)
        add_session(&screen->link, SEAT_FRIEND, SEAT_PARTNER);
    else
        link_ask(&screen->link, (struct listener){note_dismissal, screen},
                 "kill-session -t =" SEAT_FRIEND);
}

void screen_hear(struct screen *screen, const struct control_event *event)
{
    bool typed = event->kind == CONTROL_OUTPUT;
    if (typed ? strchr(event->text, SIGN_RESIZED) : text_after(event->text, "%client-"))
        screen_list_clients(screen);
    if (typed && strchr(event->text, SIGN_PARTNER_STATUS)) {
        screen->query.stall_ms = 0;
        screen->query.answers = true;
    }
}

void screen_query_partner(struct screen *screen)
{
    struct partner_query *query = &screen->query;
    if (!screen->clients.partner[0] || query->stall_ms ||
        clock_now_ms() < query->asked_ms + QUERY_EVERY_MS)
        return;
    query->asked_ms = clock_now_ms();
    query->stall_ms = query->answers ? query->asked_ms + STALL_MS : 0;
    link_send(&screen->link, "set-environment -g partner_query '%.*s'", (int)(++query->count % 8),
              "0000000");
    screen_redraw_line(screen);
}

void screen_pace_watchers(struct screen *screen, bool moving)
{
    if (moving == screen->moving)
        return;
    screen->moving = moving;
    link_send(&screen->link, "set-environment -g moving %d", moving);
    if (screen->clients.watchers)
        screen_redraw_line(screen);
}

void screen_fit(struct screen *screen, const struct nest_plan *plan)
{
    /*
     * The innermost client needs a row that is no status line, which lies under the text line. The
     * margin is a pane and its border, so it cannot be one row high.
     */
    struct screen_fit old = screen->fit, fit = {plan->columns, plan->rows,
                                                MAX(nest_height(plan), 3), MAX(plan->top - 1, 0)};
    /* tmux 3.8 resizes to the same size by way of another, at which a new client can stick. */
    if (memcmp(&fit, &old, sizeof fit) == 0)
        return;
    screen->fit = fit;
    link_send(&screen->link, "resize-window -t " SEAT_HOST ": -x %d -y %d", fit.columns,
              fit.height);
    link_send(&screen->link, "set-environment -g rows %d", fit.rows);
    /* Zooming hides the margin, and tmux 3.8 crashes if it is resized while hidden. */
    if (old.height && !old.margin)
        link_send(&screen->link, "resize-pane -Z -t %s", SCREEN_PANE);
    if (fit.margin)
        link_send(&screen->link, "resize-pane -t %s -y %d", SCREEN_MARGIN_PANE, fit.margin);
    else
        link_send(&screen->link, "resize-pane -Z -t %s", SCREEN_PANE);
}

void screen_attach_nest(struct screen *screen, const struct nest *nest,
                        const struct nest_plan *plan)
{
    screen_fit(screen, plan);
    struct buffer client = {0};
    nest_quote_client(nest, plan->site, 0, &client);
    link_send(&screen->link, "respawn-pane -k -t " SEAT_HOST ":%s", client.data);
    buffer_close(&client);
}

/* A new title for the pane reaches every terminal, where refresh-client takes only one. */
void screen_redraw_line(struct screen *screen)
{
    link_send(&screen->link, "select-pane -T redraw -t " SEAT_HOST ":");
}

/* This and the next two are true if they had anything to send. */
static bool set_text(struct link *link, const char *variable, char *told, const char *text)
{
    if (strcmp(told, text) == 0)
        return false;
    snprintf(told, FRAME_TEXT_SIZE, "%s", text);
    struct buffer value = {0};
    quote_format_argument(&value, text);
    link_send(link, "set-environment %s%s", variable, value.data);
    buffer_close(&value);
    return true;
}

static bool set_colours(struct screen *screen, const struct frame_colours *colours)
{
    if (memcmp(&screen->colours, colours, sizeof *colours) == 0)
        return false;
    screen->colours = *colours;
    const struct {
        const char *variable;
        uint32_t colour;
    } table[] = {
        {"paper", colours->paper},
        {"ink", colours->ink},
        {"bar", colours->bar},
        {"status_colour", colours->status},
        {"hints_colour", colours->hints},
    };
    for (int i = 0; i < COUNT(table); i++)
        link_send(&screen->link, "set-environment -g %s '%s'", table[i].variable,
                  colour_name(table[i].colour).text);
    link_send(&screen->link, "set-option -gwF window-style 'bg=#{E:@paper}'");
    return true;
}

static bool set_panel(struct screen *screen, const struct panel *panel)
{
    struct panel *told = &screen->panel;
    struct link *link = &screen->link;
    const char *host = screen->clients.host;
    bool changed = false;
    for (int i = 0; i < panel->height; i++) {
        char variable[32];
        snprintf(variable, sizeof variable, "-g commands%d", i + 1);
        changed |= set_text(link, variable, told->lines[i], panel->lines[i]);
    }
    if (panel->height != told->height && panel->height)
        link_send(link, "set-option -t " SEAT_HOST " status %d", panel->height + 1);
    else if (panel->height != told->height)
        link_send(link, "set-option -t " SEAT_HOST " status on");
    if (panel->pan != told->pan && *host) {
        link_ask_about(link, link_may_fail, "refresh-client -c -t", host);
        for (int row = 0; row < panel->pan; row++)
            link_ask_about(link, link_may_fail, "refresh-client -D -t", host);
    }
    told->height = panel->height;
    told->pan = panel->pan;
    return changed;
}

bool screen_write_line(struct screen *screen, const struct frame *frame, const struct panel *panel)
{
    struct link *link = &screen->link;
    bool changed = set_colours(screen, &frame->colours);
    changed |= set_panel(screen, panel);
    changed |= set_text(link, "-g status_text", screen->status, frame->status);
    changed |= set_text(link, "-g hints", screen->hints, frame->hints);
    if (frame->partner_hints)
        changed |= set_text(link, "-g partner_hints", screen->partner_hints, frame->partner_hints);
    if (changed)
        screen_redraw_line(screen);
    return changed;
}
