/* Collects errors and warnings that point into a text, and lays them out as a compiler does. */
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include "base/error.h"
#include "base/map.h"
#include "base/source.h"
#include "base/text.h"

enum { MAX_DIAGNOSTICS = 50 }; /* Of each severity. The rest are only counted. */

/* Not SEVERITY_ERROR, which is a macro of another value on Windows. */
typedef enum Severity { DIAGNOSTIC_ERROR, DIAGNOSTIC_WARNING, DIAGNOSTIC_NOTE } Severity;

typedef struct Diagnostic {
    Severity severity;
    const char *file, *path, *message; /* `path` is the value's dotted path, or "". */
    uint32_t line, column;             /* 0 when the message is about a whole file. */
    const char *excerpt;     /* The printable source line with a caret line under it, or null. */
    uint64_t key;            /* Equal for repeats. */
    struct Diagnostic *note; /* Another place that has a part in it, or null. */
} Diagnostic;

/* Zeroed is empty. It copies all that it keeps, so it may outlive the sources. */
typedef struct Diagnostics {
    Arena arena;
    ARRAY(Diagnostic *) list;
    Map seen;
    size_t errors, warnings;
    bool blames_machine; /* An error is not the fault of the input. */
    Diagnostic *open;    /* The one that a note would join. */
} Diagnostics;

typedef struct Place {
    const Source *source; /* Null for a whole file, which `file` then names. */
    uint32_t offset;
    const char *file, *path;
} Place;

/* A note joins the diagnostic before it. A repeat of an earlier diagnostic is dropped. */
void diagnostics_add(Diagnostics *diagnostics, Severity severity, Place place, const char *format,
                     ...) PRINTF_LIKE(4);
void diagnostics_merge(Diagnostics *diagnostics, const Diagnostics *other); /* Adds its own. */
const Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics);  /* Or null. */
Fault diagnostics_fault(const Diagnostics *diagnostics); /* Of the failure that they describe. */
bool diagnostics_is_full(const Diagnostics *diagnostics, Severity severity);
void diagnostics_sort(
    Diagnostics *diagnostics); /* By line, keeping files in order of appearance. */
void diagnostics_release(Diagnostics *diagnostics);

const char *severity_name(Severity severity);
void diagnostics_write_text(const Diagnostics *diagnostics, bool colored, Text *out);
/* Defined in syntax/diagnostics_json.c. Prefer json_write_diagnostics. */
void diagnostics_write_json(const Diagnostics *diagnostics, Text *out);

#endif
