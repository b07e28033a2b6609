#include "game/records.h"

#include <stdlib.h>

const char *const setting_keys[SETTING_COUNT] = {"mode",  "speed", "level",
                                                 "theme", "size",  "rival"};

void records_close(struct records *records)
{
    ranking_close(&records->ranking);
    calendar_close(&records->calendar);
    free(records->games);
    free(records->levels);
    *records = (struct records){0};
}
