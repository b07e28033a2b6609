/*
 * A private tmux server, which lives as long as its link. It starts with one session, `control`.
 * Its configuration must end it when that session is left, as conf/grid/server.conf does.
 */
#ifndef TMUX_SERVER_H
#define TMUX_SERVER_H

#include "tmux/folder.h"
#include "tmux/link.h"
#include "tmux/version.h"

/* That session's pane, which echoes the lines typed into it. It is the first that tmux makes. */
#define SERVER_PANE "%0"

/* What all of a game's servers share. */
struct server_site {
    struct string tmux; /* the program's path: a client and a server must be one version */
    const struct version *version;
    struct folder folder;
    FILE *trace; /* or null */
};

/* In the folder, a symbolic link to the program, for clients that others start. */
#define SERVER_PROGRAM_LINK "tmux"

/* Finds tmux, sweeps up after killed games and makes the folder. End by closing that. */
bool server_site_init(struct server_site *site, FILE *trace, struct error *error);

/* Stores a configuration, made of `parts` up to a null, for server_start to name. */
bool server_site_configure(const struct server_site *site, const char *name,
                           const char *const *parts, struct error *error);

/* Starts a server whose socket is `name` in the folder. It returns before the server is up. */
void server_start(struct link *link, const struct server_site *site, const char *name,
                  const char *config);

/*
 * Sends many commands, one a line, to run in a hook, where tmux raises no notifications: from 3.3
 * these cost twice what the commands do. tmux never frees them (3.3a to 3.6a), so this is only for
 * building. Clears `commands`. If one fails, the link falls silent.
 */
void server_send_bulk(struct link *link, struct buffer *commands);

#endif
