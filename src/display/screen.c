#include "display/screen.h"

#include "base/text.h"
#include "tmux/quote.h"

#include <string.h>

/* The configuration types this into the echoing pane. A stray one, as a key's name, is harmless. */
enum { SIGN_RESIZED = '~' };

void screen_init(struct screen *screen, const struct server_site *site)
{
    struct link *link = &screen->link;
    screen->site = site;
    server_start(link, site, SCREEN_SOCKET, SCREEN_CONFIG);
    screen->clients.link = link;
    clients_open(&screen->clients);
    link_send(link, "split-window -db -c / -t %s", SCREEN_PANE);
    /* A key that no table takes would go on into the nest. */
    link_send(link, "select-pane -d -t " SESSION_HOST ":");
}

void screen_hear(struct screen *screen, const struct control_event *event)
{
    bool typed = event->kind == CONTROL_OUTPUT;
    if (typed ? strchr(event->text, SIGN_RESIZED) : text_after(event->text, "%client-"))
        clients_list(&screen->clients);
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
    link_send(&screen->link, "resize-window -t " SESSION_HOST ": -x %d -y %d", fit.columns,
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
    link_send(&screen->link, "respawn-pane -k -t " SESSION_HOST ":%s", client.data);
    buffer_close(&client);
}

/* A new title for the pane reaches every terminal, where refresh-client takes only one. */
void screen_redraw_line(struct screen *screen)
{
    link_send(&screen->link, "select-pane -T redraw -t " SESSION_HOST ":");
}

/* This and the next four are true if they had anything to send. */
static bool set_text(struct link *link, const char *variable, char *told, const char *text)
{
    if (strcmp(told, text) == 0)
        return false;
    snprintf(told, FRAME_TEXT_SIZE, "%s", text);
    link_send(link, "set-environment -g %s %s", variable, quote_format(text).text);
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
    const char *host = screen->clients.host.path;
    bool changed = false;
    for (int i = 0; i < panel->height; i++)
        changed |=
            set_text(link, text_printf("commands%d", i + 1).text, told->lines[i], panel->lines[i]);
    if (panel->height != told->height && panel->height)
        link_send(link, "set-option -t " SESSION_HOST " status %d", panel->height + 1);
    else if (panel->height != told->height)
        link_send(link, "set-option -t " SESSION_HOST " status on");
    if (panel->pan != told->pan && *host) {
        link_ask(link, link_may_fail, "refresh-client -c -t %s", quote_word(host).text);
        for (int row = 0; row < panel->pan; row++)
            link_ask(link, link_may_fail, "refresh-client -D -t %s", quote_word(host).text);
    }
    told->height = panel->height;
    told->pan = panel->pan;
    return changed;
}

static bool set_badge(struct link *link, const char *variable, struct badge *told,
                      const struct badge *badge)
{
    if (strcmp(told->text, badge->text) == 0 && told->paper == badge->paper &&
        told->ink == badge->ink)
        return false;
    *told = *badge;
    if (badge->text[0]) /* Words that touch are one argument. */
        link_send(link, "set-environment -g %s '#[bg=%s,fg=%s,bold] '%s' '", variable,
                  colour_name(badge->paper).text, colour_name(badge->ink).text,
                  quote_format(badge->text).text);
    else
        link_send(link, "set-environment -gu %s", variable);
    return true;
}

static bool set_guest_line(struct clients *clients, const struct guest_line *line)
{
    struct client *client = clients_find(clients, line->id);
    if (!client || client->guest.presence >= PRESENCE_DROPPED)
        return false;
    bool changed = set_badge(clients->link, client_variable("badge", client->path).text,
                             &client->badge, &line->badge);
    return set_text(clients->link, client_variable("hints", client->path).text, client->hints,
                    line->hints) ||
           changed;
}

bool screen_write_line(struct screen *screen, const struct frame *frame, const struct panel *panel)
{
    struct link *link = &screen->link;
    bool changed = set_colours(screen, &frame->colours);
    changed |= set_panel(screen, panel);
    changed |= set_text(link, "status_text", screen->status, frame->status);
    changed |= set_text(link, "hints", screen->hints, frame->hints);
    changed |= set_badge(link, "badge", &screen->badge, &frame->badge);
    for (const struct guest_line *line = frame->guest_lines; line; line = line->next)
        changed |= set_guest_line(&screen->clients, line);
    if (changed)
        screen_redraw_line(screen);
    return changed;
}
