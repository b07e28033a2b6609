#include "bot/api.h"

#include "base/clock.h"
#include "base/lines.h"
#include "base/text.h"
#include "store/file.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { MAX_REPLY_MIB = 4, MAX_TOKEN_FILE_BYTES = 8 * 1024 };

enum { PART_COUNT = CURLUPART_FRAGMENT + 1 }; /* of an address, by libcurl's numbers */

/* libcurl resolves "localhost" by itself, always to loopback. */
static bool is_loopback(const char *host)
{
    unsigned char address[4];
    return strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0 ||
           (inet_pton(AF_INET, host, address) == 1 && address[0] == 127);
}

/* The errors do not quote the address, which may hold a password. */
static bool set_origin(struct api *api, char *const parts[PART_COUNT], struct error *error)
{
    const char *scheme = parts[CURLUPART_SCHEME], *host = parts[CURLUPART_HOST];
    const char *port = parts[CURLUPART_PORT], *path = parts[CURLUPART_PATH];
    if (!scheme || !host || !path || strcmp(path, "/") != 0 || parts[CURLUPART_USER] ||
        parts[CURLUPART_QUERY] || parts[CURLUPART_FRAGMENT])
        return FAIL(error, "--server takes a server's address alone, as in https://example.org");
    api->loopback = is_loopback(host);
    if (strcmp(scheme, "https") != 0 && !(api->loopback && strcmp(scheme, "http") == 0))
        return FAIL(error, "%s:// would expose the token; give --server an https:// address",
                    scheme);
    if (snprintf(api->origin, ORIGIN_SIZE, "%s://%s%s%s", scheme, host, port ? ":" : "",
                 port ? port : "") >= ORIGIN_SIZE)
        return FAIL(error, "--server is too long to be a server's address; check it");
    for (char *letter = api->origin; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return true;
}

bool api_set_server(struct api *api, const char *text, struct error *error)
{
    char *parts[PART_COUNT] = {0};
    CURLU *url = curl_url();
    if (curl_url_set(url, CURLUPART_URL, text, CURLU_DEFAULT_SCHEME) == CURLUE_OK)
        for (CURLUPart part = CURLUPART_SCHEME; part <= CURLUPART_FRAGMENT; part++)
            curl_url_get(url, part, &parts[part], CURLU_NO_DEFAULT_PORT);
    bool parsed = set_origin(api, parts, error);
    for (int i = 0; i < PART_COUNT; i++)
        curl_free(parts[i]);
    curl_url_cleanup(url);
    return parsed;
}

/* A token with a space or a control character could break out of the request's header. */
static bool extract_token(const char *text, size_t length, const char *source, struct buffer *token,
                          struct error *error)
{
    static const char blanks[] = " \t\r\n";
    struct lines lines;
    lines_init(&lines, text, length);
    const char *at = lines.next + strspn(lines.next, blanks);
    while (isgraph((unsigned char)*at))
        buffer_add(token, at++, 1);
    bool alone = !at[strspn(at, blanks)] && strlen(text) == length;
    lines_close(&lines);
    if (!alone)
        return FAIL(error, "%s is not just a token; give the access token alone, as plain text",
                    source);
    return token->length || FAIL(error, "%s is empty; put the access token in it", source);
}

bool api_read_token(struct api *api, const char *path, struct error *error)
{
    static const char variable[] = "SNAKEMUX_TOKEN";
    const char *value = getenv(variable);
    if (!path && !value)
        return FAIL(error, "there is no access token; set %s or give --token-file", variable);
    if (!path)
        return extract_token(value, strlen(value), variable, &api->token, error);
    struct buffer text = {0};
    enum file_result result = file_read(path, MAX_TOKEN_FILE_BYTES, &text, error);
    if (result != FILE_OK) /* A missing file's name is not quoted: it may be the token itself. */
        error_set(error, "%s; give --token-file the name of a file that holds the token",
                  result == FILE_MISSING ? "there is no such token file" : error->text);
    bool found = result == FILE_OK &&
                 extract_token(buffer_text(&text), text.length, path, &api->token, error);
    buffer_close(&text);
    return found;
}

static bool parse_zone(const char *text, int *east_s)
{
    struct tm zone = {0};
    const char *rest = *text == '+' || *text == '-' ? strptime(text + 1, "%H:%M", &zone) : NULL;
    *east_s = (*text == '-' ? -60 : 60) * (zone.tm_hour * 60 + zone.tm_min);
    return rest ? !*rest : strcmp(text, "Z") == 0;
}

bool api_parse_time(const char *text, int64_t *time_ms)
{
    uint64_t seconds;
    if (!text)
        return false;
    if (text_to_u64(text, &seconds) && seconds <= UINT32_MAX) {
        *time_ms = (int64_t)seconds * SECOND_MS;
        return true;
    }
    struct tm fields = {0};
    int fraction_ms = 0, east_s;
    const char *rest = strptime(text, "%Y-%m-%dT%H:%M:%S", &fields);
    if (rest && *rest == '.')
        for (int worth_ms = 100; isdigit((unsigned char)*++rest); worth_ms /= 10)
            fraction_ms += (*rest - '0') * worth_ms;
    if (!rest || !parse_zone(rest, &east_s))
        return false;
    *time_ms = ((int64_t)timegm(&fields) - east_s) * SECOND_MS + fraction_ms;
    return true;
}

static size_t collect(char *bytes, size_t size, size_t count, void *data)
{
    struct buffer *body = data;
    if (body->length + size * count > (size_t)MAX_REPLY_MIB << 20)
        return 0;
    buffer_add(body, bytes, size * count);
    return size * count;
}

static void set_reply(struct api *api, json_t *reply)
{
    json_decref(api->reply);
    api->reply = reply;
}

/* libcurl's defaults do the rest: it verifies certificates and follows no redirect. */
static CURLcode perform(struct api *api, const struct api_request *request, CURL *curl)
{
    struct buffer reply = {0};
    char *body = json_dumps(request->body, JSON_COMPACT);
    struct curl_slist *headers = curl_slist_append(NULL, "Accept: application/json");
    if (request->header)
        headers = curl_slist_append(headers, request->header);
    if (body) {
        headers = curl_slist_append(headers, "Content-Type: application/json");
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    }
    if (api->loopback) /* A proxy would carry plain HTTP off this machine. */
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_URL, text_printf("%s%s", api->origin, request->path).text);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, api->token.data);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "snakemux-bot/" SNAKEMUX_VERSION);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)api->timeout_s);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply);
    CURLcode code = curl_easy_perform(curl);
    set_reply(api, json_loadb(buffer_text(&reply), reply.length, 0, NULL));
    curl_slist_free_all(headers);
    free(body);
    buffer_close(&reply);
    return code;
}

/* Null if absent. */
static const char *header(CURL *curl, const char *name)
{
    struct curl_header *found;
    CURLHcode code = curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &found);
    return code == CURLHE_OK ? found->value : NULL;
}

/* The server's times are measured against its own clock, since ours may be off. */
static void read_headers(struct api *api, CURL *curl, long status)
{
    const char *date = header(curl, "Date");
    time_t server_s = date ? curl_getdate(date, NULL) : -1;
    api->server_ms = server_s >= 0 ? (int64_t)server_s * SECOND_MS : clock_wall_ms();
    api->replayed = header(curl, "Idempotent-Replayed") != NULL;
    api->hold_ms = 0;
    int64_t reset_ms;
    if (status == 429 && api_parse_time(header(curl, "X-RateLimit-Reset"), &reset_ms))
        api->hold_ms = MAX(reset_ms - api->server_ms, 0);
    const char *after = header(curl, "Retry-After");
    int after_s;
    if (status >= 400 && after && text_to_int(after, 0, INT32_MAX, &after_s))
        api->hold_ms = MAX(api->hold_ms, (int64_t)after_s * SECOND_MS);
}

/* Such a text is safe to cut short. */
static struct string without_token(const struct api *api, const char *text)
{
    struct string clean = {""};
    for (const char *found; (found = strstr(text, api->token.data));
         text = found + api->token.length)
        clean = text_printf("%s%.*s[token]", clean.text, (int)(found - text), text);
    return text_printf("%s%s", clean.text, text);
}

static enum api_result judge_transfer(struct api *api, CURLcode code)
{
    if (code == CURLE_WRITE_ERROR)
        return API_FAIL(api, API_TROUBLE, "the reply is larger than %d MiB", MAX_REPLY_MIB);
    if (code == CURLE_OPERATION_TIMEDOUT)
        return API_FAIL(api, API_TROUBLE, "no whole reply within %d s", api->timeout_s);
    bool unreached = code == CURLE_COULDNT_RESOLVE_HOST || code == CURLE_COULDNT_CONNECT ||
                     code == CURLE_SSL_CONNECT_ERROR || code == CURLE_PEER_FAILED_VERIFICATION;
    return API_FAIL(api, unreached ? API_STRANGER : API_TROUBLE, "%s", curl_easy_strerror(code));
}

static enum api_result judge_reply(struct api *api, CURL *curl, long status, const char *scope)
{
    const char *said = json_string_value(json_object_get(api->reply, "error")),
               *place = header(curl, "Location");
    if (status == 200 && api->reply)
        return API_OK;
    error_set(&api->error, said ? "HTTP %ld (%s)" : "HTTP %ld%s", status,
              without_token(api, said ? said : "").text);
    const char *cause = api->error.text;
    if (status == 401)
        return API_FAIL(api, API_FATAL, "%s; the token is wrong or revoked, so make a new one",
                        cause);
    if (status == 403)
        return API_FAIL(api, API_FATAL,
                        "%s; check that the token has the scope %s and the account is active",
                        cause, scope);
    if (status == 301 || status == 308)
        return API_FAIL(api, API_FATAL,
                        "%s, a redirect to %s, which is not followed; correct --server", cause,
                        without_token(api, place ? place : "nowhere").text);
    if (status == 429)
        return API_LIMITED;
    if (status >= 500 || status == 408)
        return API_TROUBLE;
    if (status == 400 || status == 422 || (status >= 400 && said))
        return status == 404 ? API_GONE : API_REFUSED;
    return API_FAIL(api, API_STRANGER, "%s, but not a reply of the Mastodon API", cause);
}

/*
 * Each request has its own handle, and so its own connection. If a reused connection closes with
 * no reply, libcurl sends the request again unasked, which would post a turn twice.
 */
enum api_result api_call(struct api *api, struct api_request request)
{
    CURL *curl = curl_easy_init();
    enum api_result result = API_FAIL(api, API_FATAL, "cannot start libcurl");
    if (curl) {
        long status = 0;
        CURLcode code = perform(api, &request, curl);
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
        read_headers(api, curl, status);
        result = code == CURLE_OK ? judge_reply(api, curl, status, request.scope)
                                  : judge_transfer(api, code);
    }
    struct string asked = text_printf("%s %s%s", request.method, api->origin, request.path);
    error_set(&api->error, "%s: %s", without_token(api, asked.text).text, api->error.text);
    if (result != API_OK)
        set_reply(api, NULL);
    json_decref(request.body);
    curl_easy_cleanup(curl);
    return result;
}

void api_close(struct api *api)
{
    json_decref(api->reply);
    buffer_close(&api->token);
}
