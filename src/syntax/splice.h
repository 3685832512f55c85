/* Collects changes to JSON texts, and makes them all in one pass that leaves every other byte as it
 * is: comments, spacing and line endings survive, and new children are laid out like the old.
 *
 * The nodes are those of a file's own tree, as it was parsed. They and the strings are borrowed
 * until splices_apply. Nothing inside a node that is replaced or removed may be changed too. */
#ifndef SYNTAX_SPLICE_H
#define SYNTAX_SPLICE_H

#include "syntax/node.h"

/* A range of a file's bytes, and what takes its place. */
typedef struct Splice {
    const Source *source;
    uint32_t from, to;
    const char *text;
    size_t sequence; /* Splices at one place are made in this order. */
} Splice;

/* Zeroed is empty. */
typedef struct Splices {
    Arena arena;
    ARRAY(Splice) list;
    ARRAY(struct ContainerEdit *) container_edits; /* Of those that gain or lose children. */
    Map edits_by_container;
    Map removed; /* The set of nodes. */
    Map styles;  /* By source, and by container. */
} Splices;

void splice_replace(Splices *splices, const Node *node, const char *json);
void splice_replace_key(Splices *splices, const Node *member, const char *key);
void splice_remove(Splices *splices, const Node *node); /* With its own comments. */

/* `text` goes in just as it is. */
void splice_bytes(Splices *splices, const Source *source, uint32_t from, uint32_t to,
                  const char *text);

/* Adds a last child, laid out like its neighbours. `key` is null for a list. */
void splice_append(Splices *splices, const Node *container, const char *key, const char *json);
/* The same for a key that an included file gives too, which is kept shorter. */
void splice_append_override(Splices *splices, const Node *object, const char *key,
                            const char *json);
/* Adds a child after `previous`, which stays; or with none, at the start. */
void splice_insert(Splices *splices, const Node *container, const Node *previous, const char *key,
                   const char *json);

/* Is given the new text of one source, which it must release or keep. */
typedef void (*TakeText)(void *context, const Source *source, Text *text);

/* Calls `take` once for each source that has a splice. After that, they can only be released. */
void splices_apply(Splices *splices, TakeText take, void *context);
void splices_release(Splices *splices);

#endif
