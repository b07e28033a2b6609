/* The account, and the High Score field of its profile. Failures are as in mastodon.h. */
#ifndef BOT_PROFILE_H
#define BOT_PROFILE_H

#include "bot/mastodon.h"

/* Learns whose token this is, and the record in their profile, which is 0 if there is none. */
enum api_result profile_read(struct api *api, struct id *account, int *record);

/*
 * Raises the field to `record`, adding it if need be, and leaves all others as they are.
 * API_GONE if the profile has no place for it, and then nothing was written.
 */
enum api_result profile_raise_record(struct api *api, int record, int max_fields);

#endif
