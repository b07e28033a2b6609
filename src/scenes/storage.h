/* The calls through which the interface and its scenes reach the disk. */
#ifndef SCENES_STORAGE_H
#define SCENES_STORAGE_H

#include "game/records.h"

/* Each call is one of src/store's, and explained there. None waits while a snake moves. */
struct storage {
    bool (*load_records)(struct records *records, bool with_lists, struct error *error);
    bool (*load_level)(struct level *level, const char *name, struct error *error);
    struct attempt *(*load_replay)(const char *path, uint64_t id, struct error *error);
    struct attempt *(*load_ghost)(const struct played_day *day);
    struct attempt *(*open_game)(uint64_t id, struct error *error);
    void (*release_game)(uint64_t id);
    bool (*discard_game)(uint64_t id, struct error *error);
    bool (*load_puzzle)(struct puzzle *puzzle, const char *number_or_file, struct error *error);
    bool (*recall_puzzles)(struct puzzle_record *records, int count, struct error *error);
    /* Only the write queue calls these two. */
    enum write_result (*write)(const struct write_job *job, bool wait, struct error *error);
    enum write_result (*finish_write)(bool wait, struct error *error);
    const char *folder; /* with its last slash; the text line leaves it out of messages */
};

#endif
