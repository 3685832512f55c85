/* The texts that an editor holds, which are read in place of their files. */
#ifndef BASE_BUFFERS_H
#define BASE_BUFFERS_H

#include "base/file.h"

/* One file's text at one moment. It never changes. */
typedef struct Buffer {
    Shared shared; /* Its key is a hash of the text. */
    char *path;
    /* To find it quickly by another path, which will have the same file name or the same file. */
    uint64_t name_key, identity;
    Text text;
    int64_t version; /* The editor's. */
} Buffer;

/* All of them at one moment. It never changes, so any thread may keep one. Null is none at all. */
typedef struct Buffers {
    Shared shared;
    ARRAY(const Buffer *) list;
} Buffers;

/* Each returns a reference to new buffers, which differ from `buffers` in that one file. */
const Buffers *buffers_with(const Buffers *buffers, const char *path, const char *text,
                            int64_t version);
const Buffers *buffers_without(const Buffers *buffers, const char *path);

const Buffer *buffers_find(const Buffers *buffers, const char *path); /* By any path; or null. */
/* As file_read. */
bool buffers_read(const Buffers *buffers, const char *path, uint64_t limit_mib, Text *out,
                  Error *error);
/* Changes when the buffer of a watched file does, or comes or goes. It is 0 if none has one. */
uint64_t buffers_hash(const Buffers *buffers, const Watch *watch);

#endif
