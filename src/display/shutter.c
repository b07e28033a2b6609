#include "display/shutter.h"

enum { HOLD_MS = 1000 };

void shutter_click(struct shutter *shutter)
{
    const struct seats *seats = shutter->seats;
    if (!seats->host[0] || (!shutter->wanted && !shutter->shut))
        return;
    bool was_shut = shutter->shut;
    shutter->shut = shutter->wanted && !shutter->bare && !shutter->version->messages_self;
    if (shutter->shut != was_shut) /* for terminal.conf */
        link_send(seats->link, "set-environment -g shut %d", shutter->shut);
    struct buffer command = {0};
    if (!shutter->shut && !was_shut) {
        buffer_add_text(&command, "refresh-client -t");
    } else {
        buffer_printf(&command,
                      "display-message -d %d -F '#{E:status-format[0]}' -t " SEAT_HOST ": -c",
                      shutter->shut ? HOLD_MS : 1);
    }
    link_ask_about(seats->link, link_may_fail, command.data, seats->host);
    link_flush(seats->link);
    buffer_close(&command);
}
