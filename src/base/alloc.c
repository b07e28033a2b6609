#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("snakemux: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *alloc_zeroed(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *alloc_resize(void *memory, size_t size)
{
    return checked(realloc(memory, size));
}
