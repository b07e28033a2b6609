#include "app/commands.h"

int export_run(struct ui *ui, struct source *source, const struct options *options,
               struct error *error)
{
    (void)ui, (void)source, (void)options;
    error_set(error, "--export is not built yet");
    return -1;
}
