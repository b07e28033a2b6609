#include "display/screen.h"

#include "display/input.h"
#include "display/seats.h"
#include "tmux/quote.h"

#include <string.h>

static void bind(struct link *link, struct listener reply, const char *table, const char *key,
                 int code)
{
    struct buffer command = {0};
    buffer_printf(&command, "bind-key -T %s --", table);
    quote_argument(&command, key);
    if (code == BINDING_LEAVES)
        buffer_add_text(&command, " detach-client");
    else
        buffer_printf(&command, " send-keys -t %s %c%d Enter", SERVER_PANE, LINE_KEY, code);
    link_ask(link, reply, command.data);
    buffer_close(&command);
}

static void confirm(void *context, const struct control_event *reply)
{
    struct screen *screen = context;
    const struct binding *binding = screen->unconfirmed++;
    if (reply->kind == CONTROL_REPLY || screen->link.broken)
        return;
    screen->link.broken = true;
    error_set(&screen->link.complaint,
              "%s: '%s' is not a key; it takes tmux's names, such as i, F5 or C-n",
              binding->origin ? binding->origin : "tmux failed", binding->key);
}

void screen_init(struct screen *screen, const struct server_site *site,
                 const struct binding *bindings, int count)
{
    static const char *const seats[] = {SEAT_HOST, SEAT_PARTNER, SEAT_WATCHER};
    struct link *link = &screen->link;
    server_start(link, site, SCREEN_SOCKET, SCREEN_CONFIG);
    for (int i = 0; i < COUNT(seats); i++) {
        link_send(link, "new-session -d -c / -s %s%s", seats[i], i ? " -t " SEAT_HOST : "");
        link_send(link, "set-option -t %s key-table %s", seats[i], seats[i]);
    }
    if (site->tmux.version->shared_menus)
        link_send(link,
                  "set-hook -t " SEAT_WATCHER " client-attached 'refresh-client -f read-only'");
    link_send(link, "split-window -db -c / -t %s", SCREEN_PANE);
    /* A key that no table takes would go on into the nest. */
    link_send(link, "select-pane -d -t " SEAT_HOST ":");
    link_send(link, "set-environment -t " SEAT_WATCHER " hints 'Watching   q leave'");
    link_send(link, "set-option -t " SEAT_HOST " set-titles on");
    screen->unconfirmed = bindings;
    for (const struct binding *binding = bindings; binding < bindings + count; binding++) {
        const char *key = binding->key;
        bind(link, (struct listener){confirm, screen}, SEAT_HOST, key, binding->host_code);
        /* Right behind Escape, the terminal's status reads as one key with it. */
        if (strcmp(key, "Escape") == 0)
            link_send(link, "bind-key -T " SEAT_HOST " M-User1 send-keys -t %s %c%d Enter %c Enter",
                      SERVER_PANE, LINE_KEY, binding->host_code, LINE_PULSE);
        if (binding->partner_code != BINDING_UNBOUND)
            bind(link, link_must_succeed, SEAT_PARTNER, key, binding->partner_code);
        if (binding->partner_code == BINDING_LEAVES)
            bind(link, link_must_succeed, SEAT_WATCHER, key, BINDING_LEAVES);
    }
}

void screen_fit(struct screen *screen, const struct nest_plan *plan)
{
    /*
     * The innermost client needs a row that is no status line, which lies under the text line. The
     * margin is a pane and its border, so it cannot be one row high.
     */
    struct screen_fit old = screen->fit, fit = {plan->columns, plan->rows,
                                                MAX(nest_height(plan), 3), MAX(plan->top - 1, 0)};
    /* The same size again would pass through another, where a new client can stay (tmux 3.8). */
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

void screen_show_nest(struct screen *screen, const struct nest *nest, const struct nest_plan *plan)
{
    screen_fit(screen, plan);
    struct buffer client = {0};
    nest_quote_client(nest, plan->site, 0, &client);
    link_send(&screen->link, "respawn-pane -k -t " SEAT_HOST ":%s", client.data);
    buffer_close(&client);
}

/* refresh-client takes only one terminal. */
void screen_redraw_line(struct link *screen)
{
    link_send(screen, "select-pane -T redraw -t " SEAT_HOST ":");
}

void screen_query(struct screen *screen)
{
    link_send(&screen->link, "set-environment -g query '%.*s'", (int)(screen->queries++ % 8),
              "0000000");
    screen_redraw_line(&screen->link);
    link_flush(&screen->link);
}

/* This and the next are true if they had anything to send. */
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
        {"highlight", colours->highlight},
    };
    for (int i = 0; i < COUNT(table); i++)
        link_send(&screen->link, "set-environment -g %s '%s'", table[i].variable,
                  colour_name(table[i].colour).text);
    link_send(&screen->link, "set-option -gw window-style 'bg=%s'",
              colour_name(colours->paper).text);
    return true;
}

/* Only the host's terminal has the panel. True if its text has changed. */
static bool show_panel(struct screen *screen, const struct panel *before, const char *host)
{
    const struct panel *panel = &screen->panel;
    struct link *link = &screen->link;
    bool changed = false;
    for (int i = 0; i < panel->height; i++) {
        char variable[32];
        snprintf(variable, sizeof variable, "-g commands%d", i + 1);
        changed |= set_text(link, variable, screen->commands[i], panel->lines[i]);
    }
    if (panel->height != before->height && panel->height)
        link_send(link, "set-option -t " SEAT_HOST " status %d", panel->height + 1);
    else if (panel->height != before->height)
        link_send(link, "set-option -t " SEAT_HOST " status on");
    if (panel->pan != before->pan && *host) {
        link_ask_about(link, link_may_fail, "refresh-client -c -t", host);
        for (int row = 0; row < panel->pan; row++)
            link_ask_about(link, link_may_fail, "refresh-client -D -t", host);
    }
    return changed;
}

bool screen_write_line(struct screen *screen, const struct frame *frame, const struct nest *nest,
                       const struct nest_plan *plan, const char *host)
{
    struct panel *panel = &screen->panel, before = *panel;
    panel_write(panel, frame, nest, plan);
    struct link *link = &screen->link;
    bool changed = set_colours(screen, &frame->colours);
    changed |= show_panel(screen, &before, host);
    changed |= set_text(link, "-g status_text", screen->status,
                        frame->xray ? panel->counts : frame->status);
    changed |=
        set_text(link, "-g hints", screen->hints, frame->xray ? panel->status : frame->hints);
    if (frame->partner_hints)
        changed |= set_text(link, "-t " SEAT_PARTNER " hints", screen->partner_hints,
                            frame->partner_hints);
    if (changed)
        screen_redraw_line(link);
    return changed;
}
