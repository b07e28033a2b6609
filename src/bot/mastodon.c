#include "bot/mastodon.h"

#include "base/text.h"

#include <ctype.h>
#include <curl/curl.h>
#include <string.h>
#include <strings.h>

#define ACCOUNT_PATH "/api/v1/accounts/verify_credentials"
#define FIELD_NAME "High Score"

enum { MOST_RECORD = 9999999 };

/* Copies the "id" of an object. False if it has none that can be stored. */
static bool read_id(const json_t *object, struct id *id)
{
    const char *text = json_string_value(json_object_get(object, "id"));
    size_t length = 0;
    while (text && isgraph((unsigned char)text[length]))
        length++;
    if (length == 0 || length >= sizeof id->text || text[length])
        return false;
    memcpy(id->text, text, length + 1);
    return true;
}

static enum api_result lacks(struct api *api, const char *what)
{
    return API_FAIL(api, API_TROUBLE, "the reply from %s lacks %s", api->origin, what);
}

/* An id as part of an address. */
static struct string with_id(const char *before, const struct id *id)
{
    char *escaped = curl_easy_escape(NULL, id->text, 0);
    struct string part = text_printf("%s%s", before, escaped);
    curl_free(escaped);
    return part;
}

static enum api_result get(struct api *api, const char *path, const char *scope)
{
    return api_call(api, (struct api_request){.method = "GET", .path = path, .scope = scope});
}

static int read_limit(json_t *instance, const char *group, const char *key, int stock)
{
    json_int_t value = -1;
    json_unpack(instance, "{s:{s:{s:I}}}", "configuration", group, key, &value);
    return value < 0 ? stock : (int)MIN(value, INT32_MAX);
}

enum api_result mastodon_limits(struct api *api, struct limits *limits)
{
    enum api_result result = get(api, "/api/v2/instance", "read");
    *limits = (struct limits){
        .characters = read_limit(api->reply, "statuses", "max_characters", 500),
        .shortest_poll_s = read_limit(api->reply, "polls", "min_expiration", 300),
        .longest_poll_s = read_limit(api->reply, "polls", "max_expiration", 2629746),
        .profile_fields = read_limit(api->reply, "accounts", "max_profile_fields", 4),
    };
    return result;
}

static enum api_result read_status(struct api *api, const json_t *object, struct status *status)
{
    *status = (struct status){0};
    read_id(json_object_get(object, "poll"), &status->poll);
    return read_id(object, &status->id) ? API_OK : lacks(api, "the id of a post");
}

static json_t *pack_poll(const struct draft *draft)
{
    const struct series *series = draft->series;
    return json_pack("{s:[s,s,s], s:i, s:b, s:b}", "options", post_option_title(series, 0),
                     post_option_title(series, 1), post_option_title(series, 2), "expires_in",
                     draft->poll_s, "multiple", false, "hide_totals", false);
}

enum api_result mastodon_post(struct api *api, const struct draft *draft, struct status *status)
{
    bool asks = series_game_is_on(draft->series);
    struct buffer text = {0};
    post_write(draft->series, draft->mark, &text);
    struct string key =
        text_printf("Idempotency-Key: snakemux-%s-%d", draft->mark, draft->keys_spent);
    json_t *body =
        json_pack("{s:s, s:s, s:s, s:s*, s:o*}", "status", text.data, "visibility",
                  draft->visibility, "language", "en", "in_reply_to_id",
                  draft->parent[0] ? draft->parent : NULL, "poll", asks ? pack_poll(draft) : NULL);
    buffer_close(&text);
    struct api_request request = {.method = "POST",
                                  .path = "/api/v1/statuses",
                                  .scope = "write:statuses",
                                  .body = body,
                                  .header = key.text};
    enum api_result result = api_call(api, request);
    if (result == API_OK)
        result = read_status(api, api->reply, status);
    if (result == API_OK && asks && !status->poll.text[0])
        return lacks(api, "the id of the poll");
    return result;
}

static enum api_result read_tally(struct api *api, const json_t *poll, struct tally *tally)
{
    const json_t *options = json_object_get(poll, "options");
    const char *end = json_string_value(json_object_get(poll, "expires_at"));
    int64_t end_ms = api->server_ms;
    if (!json_is_array(options))
        return lacks(api, "the poll's options");
    *tally = (struct tally){.closed = json_is_true(json_object_get(poll, "expired"))};
    if (json_array_size(options) != SERIES_OPTIONS || (!tally->closed && !end))
        return API_FAIL(api, API_GONE, "the poll no longer has three options and an end");
    api_parse_time(end, &end_ms);
    tally->left_ms = end_ms - api->server_ms;
    bool counted = false;
    for (size_t i = 0; i < SERIES_OPTIONS; i++) {
        const json_t *count = json_object_get(json_array_get(options, i), "votes_count");
        tally->votes[i] = json_integer_value(count);
        counted |= json_is_integer(count);
    }
    /* Null counts mean no votes only if the total agrees. */
    if (tally->closed && !counted && json_integer_value(json_object_get(poll, "votes_count")) > 0)
        return lacks(api, "the poll's counts");
    return API_OK;
}

enum api_result mastodon_tally(struct api *api, const struct status *status, struct tally *tally)
{
    enum api_result result =
        get(api, with_id("/api/v1/polls/", &status->poll).text, "read:statuses");
    if (result == API_OK)
        return read_tally(api, api->reply, tally);
    if (result != API_TROUBLE || api->hold_ms || !status->id.text[0])
        return result;
    /* The poll of a post that a moderator removed answers 500 for good. The post answers 404. */
    struct error trouble = api->error;
    result = get(api, with_id("/api/v1/statuses/", &status->id).text, "read:statuses");
    if (result == API_GONE || result == API_LIMITED)
        return result;
    api->error = trouble;
    return API_TROUBLE;
}

/* Gets the page right after an id, or with null the latest. Sets `newest` unless it is empty. */
static enum api_result get_page(struct api *api, const struct id *account, const struct id *after,
                                struct id *newest)
{
    struct string path = text_printf("%s/statuses?exclude_reblogs=true&limit=40%s",
                                     with_id("/api/v1/accounts/", account).text,
                                     after ? with_id("&min_id=", after).text : "");
    enum api_result result = get(api, path.text, "read:statuses");
    const json_t *first = json_array_get(api->reply, 0);
    bool listed = json_is_array(api->reply) && (!first || read_id(first, newest));
    return result != API_OK || listed ? result : lacks(api, "the list of posts");
}

enum api_result mastodon_newest(struct api *api, const struct id *account, struct id *newest)
{
    struct id found = {"0"}; /* older than any post, as a number and as text */
    enum api_result result = get_page(api, account, NULL, &found);
    if (result == API_OK)
        *newest = found;
    return result;
}

/* The oldest post that holds the mark, since a later post may quote it. */
static const json_t *find_in_page(const json_t *page, const char *mark)
{
    for (size_t i = json_array_size(page); i-- > 0;) {
        const json_t *status = json_array_get(page, i);
        const char *html = json_string_value(json_object_get(status, "content"));
        if (html && strstr(html, mark))
            return status;
    }
    return NULL;
}

enum api_result mastodon_find(struct api *api, const struct id *account, struct id after,
                              const char *mark, struct status *status)
{
    *status = (struct status){0};
    for (;;) {
        struct id newest = after;
        enum api_result result = get_page(api, account, &after, &newest);
        const json_t *found = find_in_page(api->reply, mark);
        if (found)
            result = read_status(api, found, status);
        if (result != API_OK || status->id.text[0] || strcmp(newest.text, after.text) == 0)
            return result;
        after = newest;
    }
}

/* The fields as they were typed. Those at the account's top level are rendered as HTML. */
static json_t *raw_fields(const json_t *account)
{
    return json_object_get(json_object_get(account, "source"), "fields");
}

static json_t *find_field(const json_t *fields)
{
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(fields, i), "name"));
        if (name && strcasecmp(name, FIELD_NAME) == 0)
            return json_array_get(fields, i);
    }
    return NULL;
}

static int read_record(const json_t *account)
{
    const char *text = json_string_value(json_object_get(find_field(raw_fields(account)), "value"));
    int record;
    return text && text_to_int(text, 0, MOST_RECORD, &record) ? record : 0;
}

enum api_result mastodon_account(struct api *api, struct id *account, int *record)
{
    enum api_result result = get(api, ACCOUNT_PATH, "read:accounts");
    *record = read_record(api->reply);
    if (result != API_OK || read_id(api->reply, account))
        return result;
    return API_FAIL(api, API_STRANGER, "the reply from %s names no account", api->origin);
}

/*
 * An update replaces the whole list, so it must hold every field, and as an object keyed by
 * position: given an array, older servers erase them all. Null if a field cannot be sent back.
 */
static json_t *pack_update(const json_t *fields)
{
    json_t *keyed = json_object();
    for (size_t i = 0; i < json_array_size(fields); i++) {
        const char *name, *value;
        if (json_unpack(json_array_get(fields, i), "{s:s, s:s}", "name", &name, "value", &value)) {
            json_decref(keyed);
            return NULL;
        }
        json_object_set_new(keyed, text_printf("%zu", i).text,
                            json_pack("{s:s, s:s}", "name", name, "value", value));
    }
    return json_pack("{s:o}", "fields_attributes", keyed);
}

enum api_result mastodon_raise_record(struct api *api, int record, int max_fields)
{
    enum api_result result = get(api, ACCOUNT_PATH, "read:accounts");
    if (result != API_OK || read_record(api->reply) >= record)
        return result;
    json_t *fields = raw_fields(api->reply);
    if (!find_field(fields)) {
        if (json_array_size(fields) >= (size_t)max_fields)
            return API_FAIL(api, API_GONE, "all %d fields are in use; free one for " FIELD_NAME,
                            max_fields);
        json_array_append_new(fields, json_pack("{s:s}", "name", FIELD_NAME));
    }
    json_object_set_new(find_field(fields), "value", json_sprintf("%d", record));
    json_t *body = json_is_array(fields) ? pack_update(fields) : NULL;
    if (!body)
        return API_FAIL(api, API_GONE, "the server does not give the raw text of the other fields");
    struct api_request request = {.method = "PATCH",
                                  .path = "/api/v1/accounts/update_credentials",
                                  .scope = "write:accounts",
                                  .body = body};
    return api_call(api, request);
}
