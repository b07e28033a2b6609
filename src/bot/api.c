#include "bot/api.h"

#include "base/text.h"
#include "bot/moment.h"
#include "bot/token.h"

#include <curl/curl.h>
#include <stdlib.h>

enum { MAX_REPLY_MIB = 4 };

struct exchange {
    CURL *curl;
    CURLcode code;
    long status;
    struct buffer body;
    json_t *json; /* null if the body is not JSON */
};

static size_t collect(char *bytes, size_t size, size_t count, void *data)
{
    struct buffer *body = data;
    if (body->length + size * count > (size_t)MAX_REPLY_MIB << 20)
        return 0;
    buffer_add(body, bytes, size * count);
    return size * count;
}

static struct curl_slist *add_header(struct curl_slist *headers, const char *start,
                                     const char *value)
{
    struct buffer line = {0};
    buffer_printf(&line, "%s%s", start, value);
    headers = curl_slist_append(headers, line.data);
    buffer_close(&line);
    return headers;
}

/* libcurl's defaults do the rest: it verifies certificates and follows no redirect. */
static void perform(const struct api *api, const struct api_request *request,
                    struct exchange *exchange)
{
    CURL *curl = exchange->curl;
    struct buffer url = {0};
    char *body = json_dumps(request->body, JSON_COMPACT);
    struct curl_slist *headers = add_header(NULL, "Authorization: Bearer ", api->token);
    headers = add_header(headers, "Accept: ", "application/json");
    if (request->key)
        headers = add_header(headers, "Idempotency-Key: ", request->key);
    if (body) {
        headers = add_header(headers, "Content-Type: ", "application/json");
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    }
    if (api->origin.loopback) /* A proxy would carry plain HTTP off this machine. */
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    buffer_printf(&url, "%s%s", api->origin.url, request->path);
    curl_easy_setopt(curl, CURLOPT_URL, url.data);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "snakemux-bot/" SNAKEMUX_VERSION);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)api->timeout_s);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &exchange->body);
    exchange->code = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &exchange->status);
    exchange->json = json_loadb(buffer_text(&exchange->body), exchange->body.length, 0, NULL);
    curl_slist_free_all(headers);
    free(body);
    buffer_close(&url);
}

/* Null if absent. */
static const char *header(const struct exchange *exchange, const char *name)
{
    struct curl_header *found;
    CURLHcode code = curl_easy_header(exchange->curl, name, 0, CURLH_HEADER, -1, &found);
    return code == CURLHE_OK ? found->value : NULL;
}

/* The server's times are measured against its own clock, since ours may be off. */
static void read_headers(struct api *api, const struct exchange *exchange)
{
    const char *date = header(exchange, "Date");
    time_t server_s = date ? curl_getdate(date, NULL) : -1;
    api->server_ms = server_s >= 0 ? (int64_t)server_s * SECOND_MS : moment_now_ms();
    api->replayed = header(exchange, "Idempotent-Replayed") != NULL;
    api->hold_ms = 0;
    int64_t reset_ms;
    if (exchange->status == 429 && moment_parse(header(exchange, "X-RateLimit-Reset"), &reset_ms))
        api->hold_ms = MAX(reset_ms - api->server_ms, 0);
    const char *after = header(exchange, "Retry-After");
    int after_s;
    if (exchange->status >= 400 && after && text_to_int(after, 0, INT32_MAX, &after_s))
        api->hold_ms = MAX(api->hold_ms, (int64_t)after_s * SECOND_MS);
}

static enum api_result judge_transfer(const struct api *api, CURLcode code, struct buffer *cause)
{
    switch (code) {
    case CURLE_WRITE_ERROR:
        buffer_printf(cause, "the reply is larger than %d MiB", MAX_REPLY_MIB);
        return API_TROUBLE;
    case CURLE_OPERATION_TIMEDOUT:
        buffer_printf(cause, "no whole reply within %d s", api->timeout_s);
        return API_TROUBLE;
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_PEER_FAILED_VERIFICATION:
        buffer_add_text(cause, curl_easy_strerror(code));
        return API_STRANGER;
    default:
        buffer_add_text(cause, curl_easy_strerror(code));
        return API_TROUBLE;
    }
}

static enum api_result judge_reply(const struct exchange *exchange, const char *scope,
                                   struct buffer *cause)
{
    long status = exchange->status;
    const char *said = json_string_value(json_object_get(exchange->json, "error"));
    if (status == 200 && exchange->json)
        return API_OK;
    buffer_printf(cause, "HTTP %ld", status);
    if (said)
        buffer_printf(cause, " (%s)", said);
    if (status == 401) {
        buffer_add_text(cause, "; the token is wrong or revoked, so make a new one");
        return API_FATAL;
    }
    if (status == 403) {
        buffer_printf(cause, "; check that the token has the scope %s and the account is active",
                      scope);
        return API_FATAL;
    }
    if (status == 301 || status == 308) {
        const char *place = header(exchange, "Location");
        buffer_printf(cause, ", a redirect to %s, which is not followed; correct --server",
                      place ? place : "nowhere");
        return API_FATAL;
    }
    if (status == 429)
        return API_LIMITED;
    if (status >= 500 || status == 408)
        return API_TROUBLE;
    if (status == 400 || status == 422 || (status >= 400 && said))
        return status == 404 ? API_GONE : API_REFUSED;
    buffer_add_text(cause, ", but not a reply of the Mastodon API");
    return API_STRANGER;
}

/*
 * Each request has its own handle, and so its own connection. If a reused connection closes with
 * no reply, libcurl sends the request again unasked, which would post a turn twice.
 */
enum api_result api_call(struct api *api, const struct api_request *request, json_t **reply)
{
    struct exchange exchange = {.curl = curl_easy_init()};
    struct buffer message = {0}, clean = {0};
    *reply = NULL;
    if (!exchange.curl) {
        error_set(&api->error, "cannot start libcurl");
        return API_FATAL;
    }
    perform(api, request, &exchange);
    read_headers(api, &exchange);
    buffer_printf(&message, "%s %s%s: ", request->method, api->origin.url, request->path);
    enum api_result result = exchange.code == CURLE_OK
                                 ? judge_reply(&exchange, request->scope, &message)
                                 : judge_transfer(api, exchange.code, &message);
    token_hide(api->token, message.data, &clean);
    error_set(&api->error, "%s", clean.data);
    if (result == API_OK)
        *reply = exchange.json;
    else
        json_decref(exchange.json);
    buffer_close(&clean);
    buffer_close(&message);
    buffer_close(&exchange.body);
    curl_easy_cleanup(exchange.curl);
    return result;
}
