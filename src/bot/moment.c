#include "bot/moment.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <time.h>

int64_t moment_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * SECOND_MS + now.tv_nsec / 1000000;
}

static bool parse_zone(const char *text, int *east_s)
{
    struct tm zone = {0};
    const char *rest = *text == '+' || *text == '-' ? strptime(text + 1, "%H:%M", &zone) : NULL;
    *east_s = (*text == '-' ? -60 : 60) * (zone.tm_hour * 60 + zone.tm_min);
    return rest ? !*rest : strcmp(text, "Z") == 0;
}

bool moment_parse(const char *text, int64_t *moment_ms)
{
    uint64_t seconds;
    if (!text)
        return false;
    if (text_to_u64(text, &seconds) && seconds <= UINT32_MAX) {
        *moment_ms = (int64_t)seconds * SECOND_MS;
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
    *moment_ms = ((int64_t)timegm(&fields) - east_s) * SECOND_MS + fraction_ms;
    return true;
}
