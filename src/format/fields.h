/* Describes each field of the format once, and reads objects through those descriptions. */
#ifndef FORMAT_FIELDS_H
#define FORMAT_FIELDS_H

#include "base/file.h"
#include "base/geometry.h"
#include "syntax/node.h"

/* The first member of every struct that a table describes. */
typedef struct Record {
    const Node *node; /* Null for one that no file wrote. */
    uint64_t given;   /* A bit for each field of the table that was written. */
} Record;

typedef struct Color {
    float value[4]; /* As written. */
    uint32_t hex;   /* Written as "#rrggbb", so sRGB. */
} Color;

typedef struct FileRef {
    const char *path; /* From the working folder; null when absent. */
    const Node *node;
} FileRef;

typedef struct Range {
    Color low, high;   /* Vectors use the first three values. */
    uint32_t per_axis; /* Written as vectors, so each axis takes its own draw. */
} Range;

typedef enum FieldType {
    FIELD_BOOL,   /* bool */
    FIELD_INT,    /* uint32_t */
    FIELD_INTS,   /* uint32_t[count] */
    FIELD_FLOAT,  /* float */
    FIELD_VECTOR, /* float[count] */
    FIELD_SCALE,  /* float[count], or one number for all */
    FIELD_SPIN,   /* float[3], or one number for yaw */
    FIELD_COLOR,  /* Color */
    FIELD_WORD,   /* uint32_t, an index into `words` */
    FIELD_NAME,   /* const char * */
    FIELD_FILE,   /* FileRef */
    FIELD_RANGE,  /* Range of `element` */
    FIELD_OBJECT, /* The struct that `table` describes. */
    FIELD_SWITCH, /* The same, or true or false. Its record has a node when it is on. */
    FIELD_LIST,   /* const Node *, a list of `table` */
    FIELD_MAP,    /* const Node *, names to `table` */
    FIELD_CUSTOM, /* const Node *, which `shape` and `table` describe */
} FieldType;

/* What is inside a list, a map or a custom field, where its type and table cannot say. */
typedef enum Holds {
    HOLDS_NOTHING_SPECIAL,
    HOLDS_PATHS,       /* A string here, or in a list here, names a file. */
    HOLDS_NAMED_ITEMS, /* Later files append items, or merge into them by name. */
    HOLDS_VALUES,      /* What "$name"s stand for. */
    HOLDS_PARAMS,      /* Numbers, colours and textures for a shader. */
    HOLDS_ASSIGNMENTS, /* Each key is a PATH. */
} Holds;

typedef struct Table Table;

typedef struct Field {
    const char *key;
    FieldType type, element;
    uint32_t offset, size;
    uint32_t count; /* 0 selects 3. */
    uint32_t only;  /* Bits of the table's variants that it belongs to; 0 is all. */
    float min, max; /* Inclusive, for each component. Both 0 is any number. */
    float reach;    /* Where a slider ends, if not at `max`. */
    Holds holds;
    bool required;
    bool chooses_kind;  /* It says what kind of thing its object is, as a mesh's "shape" does. */
    bool zero_is_unset; /* No file may give 0, which the struct keeps for "not given". */
    const char *rival;  /* The key that takes its place. One file may not give both. */
    const char *const *words;
    const Table *table;
    const char *shape, *schema; /* FIELD_CUSTOM: in words, and as JSON Schema alternatives. */
    const char *fallback;       /* The default in words, when the defaults struct cannot say it. */
    const char *habits;         /* What other tools call it, each followed by a space. */
    const char *help;
} Field;

struct Table {
    const char *name;
    const Field *fields;
    size_t count, size;
    const void *defaults;
};

const Field *table_find(const Table *table, const char *key); /* Null if it has no such key. */

typedef struct Reader {
    Arena *arena; /* Holds the paths that are read. */
    Watch *watch; /* Gets the files that they name. */
    Diagnostics *diagnostics;
} Reader;

/* Starts `record` from the table's defaults, reads `node` (which may be null) over them, and
 * reports every fault. Returns whether there was none. */
bool fields_read(const Reader *reader, const Table *table, const Node *node, void *record);
bool field_read(const Reader *reader, const Field *field, const Node *node, void *out);
/* Reports the given fields that do not belong to `variant`. */
void fields_check_variant(const Reader *reader, const Table *table, const void *record,
                          uint32_t variant, const char *name, Severity severity);

void fields_overlay(const Table *table, void *record,
                    const void *over); /* Copies what `over` gave. */
void fields_inherit(const Table *table, void *record,
                    const void *base); /* Fills in what it lacks. */
uint64_t fields_hash(uint64_t seed, const Table *table, const void *record);

uint64_t field_bit(const Table *table, size_t offset);
#define GIVEN(table, pointer, member)                                                           \
    (((pointer)->record.given & field_bit(&(table), (size_t)((const char *)&(pointer)->member - \
                                                             (const char *)(pointer)))) != 0)

bool field_is_plain(const Field *field); /* It is numbers alone, and one widget can edit it. */
uint32_t field_count(const Field *field);
void field_add_shape(Text *out, const Field *field); /* Such as "a number from 0 to 1". */
bool field_add_value(Text *out, const Field *field,
                     const void *value); /* JSON; false if it has none. */

bool color_from_hex(const char *text, Color *out); /* "#rgb" or "#rrggbb", with or without alpha. */
Vec3 color_linear(Color color, bool raw);

#endif
