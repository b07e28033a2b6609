/* The files that a folder stands for. */
#ifndef MEDIA_FOLDER_FILES_H
#define MEDIA_FOLDER_FILES_H

#include "base/buffer.h"

/*
 * Adds the paths of its regular files, each with its terminating null, in the order that people
 * expect: 2 before 10, whatever the case. Hidden files, text and documents are left out.
 * What is no folder, or has no such file, stands for itself. Returns how many it added.
 */
int folder_files_expand(const char *name, struct buffer *paths);

#endif
