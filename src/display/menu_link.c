#include "display/menu_link.h"

#include "base/clock.h"
#include "tmux/quote.h"

#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

/*
 * While a menu is open, tmux (seen in 3.2a and 3.3a) does not draw what changes beneath it. So for
 * that time the link hears the pane's output, and once the output rests we ask for a redraw.
 */
static void hear(void *context, const struct control_event *event)
{
    enum { REST_MS = 15 };
    struct menu_link *menus = context;
    if (event->kind == CONTROL_OUTPUT)
        menus->refresh_ms = clock_now_ms() + REST_MS;
}

void menu_link_set(struct menu_link *menus, const struct menu *menu)
{
    enum { NUMBERS = 10000 };
    menus->input->menu = menu ? (menus->last = menus->last % NUMBERS + 1) : 0;
    menus->sent = !menu;
    if (menu)
        menus->wanted = *menu;
}

/* The player's own tmux passes the keypad's Enter on as a line feed, which a menu ignores. */
static void read_line_feed_as_enter(const struct menu_link *menus, bool on)
{
    struct termios settings;
    int fd = open(menus->screen->clients.host, O_RDONLY | O_NOCTTY | O_NONBLOCK);
    if (tcgetattr(fd, &settings) == 0) {
        settings.c_iflag = on ? settings.c_iflag | INLCR : settings.c_iflag & ~(tcflag_t)INLCR;
        tcsetattr(fd, TCSANOW, &settings);
    }
    close(fd);
}

static void closed(void *context, const struct control_event *reply)
{
    (void)reply;
    struct menu_link *menus = context;
    /* This is typed into the pane as a choice is, so it arrives after any, and is then ignored. */
    link_send(&menus->screen->link, "send-keys -t %s %c%d Enter", SERVER_PANE, LINE_MENU,
              input_menu_code(menus->open, DISPLAY_MENU_CLOSED));
    menus->open = 0;
    read_line_feed_as_enter(menus, false);
}

static void open_menu(struct menu_link *menus, int number)
{
    struct link *link = &menus->link;
    const struct menu *menu = &menus->wanted;
    struct buffer command = {0}, label = {0};
    /* -y places the bottom edge. */
    buffer_printf(&command, "display-menu -t " SEAT_HOST ": -x C -y %d -c",
                  menu->top + menu->count + 2);
    quote_argument(&command, menus->screen->clients.host);
    if (menu->title[0]) {
        buffer_add_text(&command, " -T");
        buffer_printf(&label, " %s ", menu->title);
        quote_format_argument(&command, label.data);
    }
    buffer_add_text(&command, " --");
    for (int i = 0; i < menu->count; i++) {
        const struct menu_item *item = &menu->items[i];
        if (!item->label[0]) {
            buffer_add_text(&command, " ''");
            continue;
        }
        /* A leading '-' disables an item, so the label never comes first. */
        buffer_clear(&label);
        buffer_printf(&label, "%s %s", item->disabled ? "-" : "", item->label);
        quote_format_argument(&command, label.data);
        quote_argument(&command, (char[]){item->key, '\0'});
        buffer_printf(&command, " 'send-keys -t %s %c%d Enter'", SERVER_PANE, LINE_MENU,
                      input_menu_code(number, i));
    }
    bool shared = menus->screen->site->tmux.version->shared_menus;
    link_send(link, "refresh-client -A '%s:continue'", SCREEN_PANE);
    /* A shared menu does not block. So we wait for the pane to get the focus back from it. */
    if (shared)
        link_send(link, "set-hook -t " SEAT_HOST ": -w pane-focus-in 'wait-for -S m%d'", number);
    link_ask(link, link_may_fail, command.data);
    if (shared)
        link_send(link, "wait-for m%d", number);
    /* This runs when the menu has closed. `-f no-output` can strand replies (3.2a to 3.6a). */
    link_ask(link, (struct listener){closed, menus}, "refresh-client -A '" SCREEN_PANE ":pause'");
    buffer_close(&command);
    buffer_close(&label);
    read_line_feed_as_enter(menus, true);
    menus->open = number;
    menus->sent = true;
}

static void dismiss(const struct menu_link *menus)
{
    struct link *main = &menus->screen->link;
    struct buffer host = {0};
    quote_argument(&host, menus->screen->clients.host);
    if (menus->screen->site->tmux.version->shared_menus) {
        /* Only a key closes it, and Escape would reach the game if the player had been quicker. */
        link_send(main, "display-menu -t " SEAT_HOST ": -c%s ' ' User9 ''", host.data);
        link_send(main, "send-keys -K -c%s User9", host.data);
    } else {
        link_send(main, "display-popup -C -c%s", host.data);
    }
    buffer_close(&host);
}

int64_t menu_link_tend(struct menu_link *menus)
{
    struct link *main = &menus->screen->link;
    int number = menus->input->menu;
    /* Wait for the host: just after attaching, a client reports its size, which closes any menu. */
    if (!menus->screen->clients.host[0])
        return CLOCK_NEVER;
    if (number && !menus->link.client.pid) {
        menus->link = (struct link){.listener = {hear, menus}, .patient = true};
        server_attach(&menus->link, menus->screen->site, SCREEN_SOCKET, SEAT_HOST);
    }
    screen_lock_partner(menus->screen, number || menus->open);
    if (menus->open && menus->open != number && link_is_idle(main))
        dismiss(menus);
    if (menus->refresh_ms && clock_now_ms() >= menus->refresh_ms) {
        link_ask_about(main, link_may_fail, "refresh-client -t", menus->screen->clients.host);
        menus->refresh_ms = 0;
    }
    /* A request to close the last menu may still be on its way. */
    if (!menus->open && !menus->sent && number && link_is_idle(main))
        open_menu(menus, number);
    return menus->refresh_ms ? menus->refresh_ms : CLOCK_NEVER;
}
