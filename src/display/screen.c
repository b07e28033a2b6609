#include "display/screen.h"

#include "tmux/quote.h"

#include <string.h>

void screen_init(struct screen *screen, const struct server_site *site)
{
    static const char *const sessions[] = {SEAT_HOST, SEAT_PARTNER, SEAT_WATCHER};
    struct link *link = &screen->link;
    screen->site = site;
    server_start(link, site, SCREEN_SOCKET, SCREEN_CONFIG);
    for (int i = 0; i < COUNT(sessions); i++) {
        link_send(link, "new-session -d -c / -s %s%s", sessions[i], i ? " -t " SEAT_HOST : "");
        link_send(link, "set-option -t %s key-table %s", sessions[i], sessions[i]);
    }
    link_send(link, "split-window -db -c / -t %s", SCREEN_PANE);
    /* A key that no table takes would go on into the nest. */
    link_send(link, "select-pane -d -t " SEAT_HOST ":");
    link_send(link, "set-environment -t " SEAT_WATCHER " hints 'Watching   q leave'");
    link_send(link, "set-option -t " SEAT_HOST " set-titles on");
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
    /* tmux lists the oldest client first. */
    for (const char *line = reply->text, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (sscanf(line, "%15s %63[^\n]", session, name) != 2)
            continue;
        if (strcmp(session, SEAT_HOST) == 0)
            memcpy(clients->host, name, sizeof name);
        else if (strcmp(session, SEAT_PARTNER) == 0)
            memcpy(clients->partner, name, sizeof name);
        else if (strcmp(session, SEAT_WATCHER) == 0 &&
                 watchers++ == (clients->any_watcher_will_do ? 0 : clients->watchers))
            memcpy(candidate, name, sizeof name);
    }
    if (clients->partner[0] && !clients->partner_wanted) {
        move_guest(screen, clients->partner, false);
    } else if (!clients->partner[0] && clients->partner_wanted && candidate[0]) {
        memcpy(clients->partner, candidate, sizeof candidate);
        move_guest(screen, candidate, true);
    }
    clients->any_watcher_will_do = false;
    clients->watchers = watchers;
}

void screen_list_clients(struct screen *screen)
{
    link_ask(&screen->link, (struct listener){read_clients, screen},
             "list-clients -F '#{?client_control_mode,none,#S} #{client_name}'");
}

void screen_want_partner(struct screen *screen, bool wanted)
{
    if (wanted == screen->clients.partner_wanted)
        return;
    screen->clients.partner_wanted = screen->clients.any_watcher_will_do = wanted;
    screen_list_clients(screen);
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
    link_send(&screen->link, "set-option -gw window-style 'bg=%s'",
              colour_name(colours->paper).text);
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
        changed |= set_text(link, "-t " SEAT_PARTNER " hints", screen->partner_hints,
                            frame->partner_hints);
    if (changed)
        screen_redraw_line(screen);
    return changed;
}
