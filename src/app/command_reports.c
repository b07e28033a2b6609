#include "app/commands.h"

#include "store/level_search.h"
#include "store/progress.h"
#include "store/replays.h"
#include "store/scores.h"

#include <stdio.h>
#include <stdlib.h>

static int print(struct buffer *text, bool good)
{
    fputs(buffer_text(text), stdout);
    buffer_close(text);
    return good ? 0 : -1;
}

int command_scores(struct invocation *invocation, struct error *error)
{
    (void)invocation;
    struct records records = {0};
    struct buffer text = {0};
    progress_load(&records, true, error); /* Of its files, only a damaged `scores` matters here. */
    bool loaded = records.ranking.count || scores_load(&records.ranking, error);
    if (loaded)
        ranking_print(&records.ranking, file_data_path(REPLAYS).text, &text);
    for (const struct rival_tally *tally = records.tallies; loaded && tally->rival[0]; tally++)
        buffer_printf(&text, "%s" TALLY_FORMAT "\n", tally == records.tallies ? "\n" : "",
                      tally->rival, tally->won, tally->lost, tally->drawn);
    records_close(&records);
    return print(&text, loaded);
}

static int list_levels(void)
{
    struct named_level *levels;
    for (int i = 0, count = level_search_list(&levels); i < count; i++)
        puts(levels[i].name);
    free(levels);
    return 0;
}

int command_level(struct invocation *invocation, struct error *error)
{
    if (invocation->options.operand_count == 0)
        return list_levels();
    struct level level;
    struct buffer text = {0};
    bool loaded = level_search_load(&level, invocation->options.operands[0], error);
    if (loaded)
        level_print(&level, &text);
    return print(&text, loaded);
}
