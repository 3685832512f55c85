/* Finds entities by name. A name is steps with slashes between, such as "robots[2]/arm". Its first
 * step may name an entity at any depth, and each later one names a child. */
#include "scene/query.h"

#include <stdlib.h>
#include <string.h>

/* The placements that have one name. */
typedef struct NameEntry {
    const Placement *first;
    size_t count;
} NameEntry;

/* What the steps so far have led to. */
typedef struct Selection {
    const Placement *placement; /* Null before the first step. */
    EntityRange copies;         /* Among the placement's own. */
    size_t matches;             /* The most that any one step had. */
    const char *suffix;         /* Of the last step; or "". */
} Selection;

/* A null `parent` stands for anywhere. */
static uint64_t name_key(const Placement *parent, const char *name)
{
    return hash_string((uintptr_t)parent, name);
}

static void add_entry(NameIndex *names, const Placement *parent, const Placement *placement)
{
    const uint64_t key = name_key(parent, placement->name);
    NameEntry *entry = map_get(&names->placements, key);
    if (!entry) {
        entry = ARENA_NEW(&names->arena, NameEntry, 1);
        entry->first = placement;
        map_put(&names->placements, key, entry);
    }
    entry->count++;
}

static const NameEntry *find_entry(const NameIndex *names, const Placement *parent,
                                   const char *name)
{
    return map_get(&names->placements, name_key(parent, name));
}

/* Only the first call does anything. */
static void index_names(NameIndex *names, const Scene *scene)
{
    if (names->placements.count > 0) {
        return;
    }
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        if (!placement->name) {
            continue;
        }
        add_entry(names, NULL, placement);
        if (placement->parent) {
            add_entry(names, placement->parent, placement);
        }
    }
}

/* Reads a number below `limit` that `ending` follows. Returns what follows that, or null. */
static const char *parse_index(const char *text, uint32_t limit, char ending, uint32_t *out)
{
    char *end = NULL;
    const uint64_t index = strtoull(text, &end, 10);
    if (end == text || *end != ending || index >= limit) {
        return NULL;
    }
    *out = (uint32_t)index;
    return end + 1;
}

static const char *parse_cell(const char *text, const Grid *grid, uint32_t *copy)
{
    static const char endings[] = {',', ',', ']'};
    uint32_t cell[3] = {0};
    for (int axis = 0; text && axis < 3; axis++) {
        text = parse_index(text, grid->count[axis], endings[axis], &cell[axis]);
    }
    *copy = cell[0] + grid->count[0] * (cell[1] + grid->count[1] * cell[2]);
    return text;
}

/* The whole of "[1,2,3]" for a grid, and of "[7]" for any other. */
static bool parse_copy_suffix(const char *suffix, const Copies *copies, uint32_t *copy)
{
    const char *inside = suffix + 1;
    const char *rest = copies->grid.record.node ? parse_cell(inside, &copies->grid, copy)
                                                : parse_index(inside, copies->count, ']', copy);
    return rest && *rest == '\0';
}

/* Moves to all the copies of the entry that belong to what is selected. */
static void select_entry(Selection *selection, const NameEntry *entry)
{
    const Placement *placement = entry->first;
    if (selection->placement) {
        selection->copies.first *= placement->copies->count;
        selection->copies.count *= placement->copies->count;
    } else {
        selection->copies = (EntityRange){.first = 0, .count = placement->count};
    }
    selection->placement = placement;
    selection->suffix = "";
    selection->matches = MAX(selection->matches, entry->count);
}

/* A suffix means something only within one copy of the parent. */
static bool select_copy(Selection *selection, const char *suffix)
{
    const Copies *copies = selection->placement->copies;
    uint32_t copy = 0;
    if (selection->copies.count != copies->count || !parse_copy_suffix(suffix, copies, &copy)) {
        return false;
    }
    selection->copies = (EntityRange){.first = selection->copies.first + copy, .count = 1};
    selection->suffix = suffix;
    return true;
}

/* A name may hold brackets of its own, so the whole step is tried first. */
static bool select_step(NameIndex *names, Selection *selection, const char *step)
{
    const NameEntry *whole = find_entry(names, selection->placement, step);
    if (whole) {
        select_entry(selection, whole);
        return true;
    }
    const char *suffix = strrchr(step, '[');
    if (!suffix) {
        return false;
    }
    const char *stem = arena_copy(&names->arena, step, (size_t)(suffix - step));
    const NameEntry *entry = find_entry(names, selection->placement, stem);
    if (!entry) {
        return false;
    }
    select_entry(selection, entry);
    return select_copy(selection, suffix);
}

/* Returns false if a step leads nowhere. */
static bool follow_name(NameIndex *names, const char *name, Selection *selection, NameSteps *taken)
{
    taken->count = 0;
    const char *rest = name;
    while (*rest) {
        /* A name may hold slashes of its own too. */
        const bool is_one_step = find_entry(names, selection->placement, rest) != NULL;
        const size_t size = is_one_step ? strlen(rest) : strcspn(rest, "/");
        if (!select_step(names, selection, arena_copy(&names->arena, rest, size))) {
            return false;
        }
        /* Each step goes a level down, so there are fewer than the text has levels. */
        taken->steps[taken->count++] =
            (NameStep){.placement = selection->placement, .copy = selection->suffix};
        rest += size;
        if (*rest == '/') {
            rest++;
        }
    }
    return selection->placement != NULL;
}

size_t names_find(NameIndex *names, const Scene *scene, const char *name, EntityRange *out)
{
    index_names(names, scene);
    Selection selection = {0};
    NameSteps steps;
    if (!follow_name(names, name, &selection, &steps)) {
        return 0;
    }
    *out = (EntityRange){
        .first = selection.placement->first + selection.copies.first,
        .count = selection.copies.count,
    };
    return selection.matches;
}

size_t names_count(NameIndex *names, const Scene *scene, const char *name)
{
    index_names(names, scene);
    const NameEntry *entry = find_entry(names, NULL, name);
    return entry ? entry->count : 0;
}

bool names_add_reference(Text *out, NameIndex *names, const Scene *scene,
                         const Placement *placement)
{
    if (!placement || !placement->name) {
        return false;
    }
    if (names_count(names, scene, placement->name) > 1) {
        if (!names_add_reference(out, names, scene, placement->parent)) {
            return false;
        }
        text_add(out, "/");
    }
    text_add(out, placement->name);
    return true;
}

bool names_trace(NameIndex *names, const Scene *scene, const char *name, NameSteps *out)
{
    index_names(names, scene);
    Selection selection = {0};
    return follow_name(names, name, &selection, out) && selection.matches == 1;
}

void names_release(NameIndex *names)
{
    map_release(&names->placements);
    arena_release(&names->arena);
}
