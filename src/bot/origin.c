#include "bot/origin.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <curl/curl.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { SCHEME, HOST, PORT, PATH, USER, QUERY, FRAGMENT, PART_COUNT };
static const CURLUPart part_names[PART_COUNT] = {
    [SCHEME] = CURLUPART_SCHEME,     [HOST] = CURLUPART_HOST, [PORT] = CURLUPART_PORT,
    [PATH] = CURLUPART_PATH,         [USER] = CURLUPART_USER, [QUERY] = CURLUPART_QUERY,
    [FRAGMENT] = CURLUPART_FRAGMENT,
};

/* libcurl resolves "localhost" by itself, always to loopback. */
static bool is_loopback(const char *host)
{
    unsigned char address[4];
    return strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0 ||
           (inet_pton(AF_INET, host, address) == 1 && address[0] == 127);
}

/* The errors do not quote the address, which may hold a password. */
static bool assemble(struct origin *origin, char *const parts[PART_COUNT], struct error *error)
{
    if (!parts[SCHEME] || !parts[HOST] || !parts[PATH] || strcmp(parts[PATH], "/") != 0 ||
        parts[USER] || parts[QUERY] || parts[FRAGMENT])
        return FAIL(error, "--server takes a server's address alone, as in https://example.org");
    origin->loopback = is_loopback(parts[HOST]);
    if (strcmp(parts[SCHEME], "https") != 0 &&
        !(origin->loopback && strcmp(parts[SCHEME], "http") == 0))
        return FAIL(error, "%s:// would expose the token; give --server an https:// address",
                    parts[SCHEME]);
    if (snprintf(origin->url, ORIGIN_SIZE, "%s://%s%s%s", parts[SCHEME], parts[HOST],
                 parts[PORT] ? ":" : "", parts[PORT] ? parts[PORT] : "") >= ORIGIN_SIZE)
        return FAIL(error, "--server is too long to be a server's address; check it");
    for (char *letter = origin->url; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return true;
}

bool origin_parse(struct origin *origin, const char *text, struct error *error)
{
    char *parts[PART_COUNT] = {0};
    CURLU *url = curl_url();
    if (curl_url_set(url, CURLUPART_URL, text, CURLU_DEFAULT_SCHEME) == CURLUE_OK)
        for (int i = 0; i < PART_COUNT; i++)
            curl_url_get(url, part_names[i], &parts[i], CURLU_NO_DEFAULT_PORT);
    bool parsed = assemble(origin, parts, error);
    for (int i = 0; i < PART_COUNT; i++)
        curl_free(parts[i]);
    curl_url_cleanup(url);
    return parsed;
}
