/* The files that a folder stands for. */
#ifndef MEDIA_FOLDER_FILES_H
#define MEDIA_FOLDER_FILES_H

#include "base/buffer.h"

/*
 * Adds the paths of its regular files, each with its terminating null, in the order that people
 * expect: 2 before 10, whatever the case. Hidden files and text, such as notes, are left out.
 */
void folder_files_list(const char *folder, struct buffer *paths);

#endif
