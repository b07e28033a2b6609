#include "bot/profile.h"

#include "base/text.h"

#include <stdio.h>
#include <strings.h>

#define FIELD_NAME "High Score"

enum { MOST_RECORD = 9999999, NUMBER_SIZE = 24 };

static enum api_result get_account(struct api *api, json_t **account)
{
    struct api_request request = {
        .method = "GET", .path = "/api/v1/accounts/verify_credentials", .scope = "read:accounts"};
    return api_call(api, &request, account);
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

enum api_result profile_read(struct api *api, struct id *account, int *record)
{
    json_t *reply;
    enum api_result result = get_account(api, &reply);
    if (result == API_OK && !mastodon_read_id(reply, account)) {
        error_set(&api->error, "the reply from %s names no account", api->origin.url);
        result = API_STRANGER;
    }
    *record = read_record(reply);
    json_decref(reply);
    return result;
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
        char key[NUMBER_SIZE];
        if (json_unpack(json_array_get(fields, i), "{s:s, s:s}", "name", &name, "value", &value)) {
            json_decref(keyed);
            return NULL;
        }
        snprintf(key, sizeof key, "%zu", i);
        json_object_set_new(keyed, key, json_pack("{s:s, s:s}", "name", name, "value", value));
    }
    return json_pack("{s:o}", "fields_attributes", keyed);
}

static enum api_result write_record(struct api *api, json_t *fields, int record, int max_fields)
{
    if (!find_field(fields)) {
        if (json_array_size(fields) >= (size_t)max_fields) {
            error_set(&api->error, "all %d fields are in use; free one for " FIELD_NAME,
                      max_fields);
            return API_GONE;
        }
        json_array_append_new(fields, json_pack("{s:s}", "name", FIELD_NAME));
    }
    json_object_set_new(find_field(fields), "value", json_sprintf("%d", record));
    json_t *reply, *body = json_is_array(fields) ? pack_update(fields) : NULL;
    if (!body) {
        error_set(&api->error, "the server does not give the raw text of the other fields");
        return API_GONE;
    }
    struct api_request request = {.method = "PATCH",
                                  .path = "/api/v1/accounts/update_credentials",
                                  .scope = "write:accounts",
                                  .body = body};
    enum api_result result = api_call(api, &request, &reply);
    json_decref(reply);
    json_decref(body);
    return result;
}

enum api_result profile_raise_record(struct api *api, int record, int max_fields)
{
    json_t *account;
    enum api_result result = get_account(api, &account);
    if (result == API_OK && read_record(account) < record)
        result = write_record(api, raw_fields(account), record, max_fields);
    json_decref(account);
    return result;
}
