/* A JSON value that knows its file and byte range, and messages that point at one. */
#ifndef SYNTAX_NODE_H
#define SYNTAX_NODE_H

#include "base/diagnostics.h"

typedef enum NodeType {
    NODE_NULL,
    NODE_BOOL,
    NODE_NUMBER,
    NODE_STRING,
    NODE_LIST,
    NODE_OBJECT
} NodeType;

typedef struct Node {
    uint8_t type;
    bool truth;            /* A bool's value. */
    bool reported;         /* An unknown "$name": one message about it is enough. */
    bool indexed;          /* Merging has listed its children by name. */
    bool removed;          /* Merging or an override took it out; it is unlinked afterwards. */
    bool literal;          /* A string that is final: a "$" in it is a dollar sign. */
    bool edited;           /* An override changed it, or something inside it. */
    bool overridden;       /* An override gave all of it. */
    uint32_t generation;   /* Tells it from what merging replaced at the same address. */
    uint32_t merged_order; /* The last source that merging applied to it. */
    uint32_t start, end;   /* The value's bytes in `source`. */
    uint32_t key_start;
    uint32_t count; /* Of children. */
    const Source *source;
    const char *key; /* Null in a list. */
    struct Node *parent, *next;
    const struct Node *use; /* The "$name" that this value took the place of, or null. */
    union {
        const char *string;
        struct {
            struct Node *first, *last;
        };
    };
} Node;

bool node_is(const Node *node, NodeType type); /* Accepts null. */
Node *node_first(const Node *node);            /* Null for null, a scalar or an empty container. */
void node_append(Node *container, Node *child);
Node *node_item(const Node *list, uint32_t index);
Node *node_member(const Node *object, const char *key); /* By one of the format's own keys. */
Node *node_named(const Node *object, const char *name); /* By an exact name. */
const char *node_item_name(const Node *item);           /* Its "name" member's text, or null. */
const char *node_name(const Node *child);               /* Its key, or else its item name. */
bool node_is_container(const Node *node);
bool node_is_true(const Node *node);
bool node_is_false(const Node *node);
bool node_number(const Node *node, double *out); /* A number, or a quoted one. */

/* The order of the file that put it here: for a named value, the one that has the "$name". */
uint32_t node_written_order(const Node *node);

/* Turns `site` into a deep copy of `value`, keeping its key and its place in the tree. */
void node_copy_over(Arena *arena, Node *site, const Node *value);
Node *node_append_copy(Arena *arena, Node *container, const Node *value); /* With its key. */

/* The format's own keys and words match whatever their case and word separators. */
bool words_match(const char *a, const char *b);
/* `words` ends with null. `index` is left alone if `word` is none of them. */
bool words_find(const char *const *words, const char *word, uint32_t *index);
uint64_t word_hash(uint64_t seed, const char *word);

void node_add_path(Text *out, const Node *node); /* Such as lights.sun.intensity. */
void path_add_name(Text *path, const char *name);
void node_add_location(Text *out, const Node *node); /* "file:line". */
void node_add_summary(Text *out, const Node *node);  /* A few words for "found ...". */

/* Each adds notes for the "$name" and the include that brought the value there. */
void node_error(Diagnostics *diagnostics, const Node *node, const char *format, ...) PRINTF_LIKE(3);
void node_key_error(Diagnostics *diagnostics, const Node *node, const char *format, ...)
    PRINTF_LIKE(3);
void node_warning(Diagnostics *diagnostics, const Node *node, const char *format, ...)
    PRINTF_LIKE(3);
void node_expected(Diagnostics *diagnostics, const Node *node, const char *expected);
void node_note(Diagnostics *diagnostics, const Node *node, const char *message);
void source_note_includes(Diagnostics *diagnostics, const Source *source);

#endif
