#include "asset/importer/smoothing.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"

/* A mark's y and z. Its x is the group, or this if that is SMOOTH_BY_CREASE. */
enum { MARK = -7777, CREASE_MARK = -1 };

/* The state of one pass over the text. */
typedef struct Scan {
    size_t uv_count, normal_count;
    uint32_t group;
    Map numbers; /* Of the groups, by their names, which may be too long for a float. */
    Arena arena;
} Scan;

bool smoothing_is_mark(struct aiVector3D normal)
{
    return normal.y == MARK && normal.z == MARK;
}

uint32_t smoothing_marked_group(struct aiVector3D mark)
{
    return mark.x >= 0 && mark.x < (float)SMOOTH_BY_CREASE ? (uint32_t)mark.x : SMOOTH_BY_CREASE;
}

/* A backslash at the end of a line joins the next to it. */
static const char *end_of_statement(const char *at)
{
    const char *end = at + strcspn(at, LINE_ENDS);
    while (*end && end > at && end[-1] == '\\') {
        end += string_starts_with(end, "\r\n") ? 2 : 1;
        end += strcspn(end, LINE_ENDS);
    }
    return end;
}

/* What follows the keyword, if the statement has that; or null. */
static const char *after_keyword(const char *statement, const char *keyword)
{
    if (statement[0] != keyword[0] || !string_starts_with(statement, keyword)) {
        return NULL;
    }
    const char *rest = statement + strlen(keyword);
    const size_t blanks = strspn(rest, BLANKS);
    return blanks > 0 ? rest + blanks : NULL;
}

static uint32_t number_group(Scan *scan, const char *name)
{
    const size_t size = strcspn(name, BLANKS LINE_ENDS "#");
    const bool is_off = size == strspn(name, "0") || string_starts_with(name, "off") ||
                        string_starts_with(name, "null");
    if (is_off) {
        return SMOOTH_NEVER;
    }
    const uint64_t key = hash_bytes(0, name, size);
    uint32_t *number = map_get(&scan->numbers, key);
    if (!number) {
        number = ARENA_NEW(&scan->arena, uint32_t, 1);
        *number = (uint32_t)scan->numbers.count + 1;
        map_put(&scan->numbers, key, number);
    }
    return *number;
}

static size_t count_slashes(const char *corner, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += corner[i] == '/' ? 1 : 0;
    }
    return count;
}

/* In a file with no coordinates, assimp takes a corner's second number for a normal. */
static bool has_normal(const Scan *scan, const char *corner)
{
    const size_t size = strcspn(corner, BLANKS LINE_ENDS);
    const size_t slashes = count_slashes(corner, size);
    if (slashes == 0 || corner[size - 1] == '/') {
        return false;
    }
    return slashes > 1 || (scan->uv_count == 0 && scan->normal_count > 0);
}

/* Returns the corners, if the statement is a face that has no normals; or null. */
static const char *scan_statement(Scan *scan, const char *statement)
{
    statement += strspn(statement, BLANKS);
    const char *corners = after_keyword(statement, "f");
    if (corners) {
        return has_normal(scan, corners) ? NULL : corners;
    }
    const char *name = after_keyword(statement, "s");
    if (name) {
        scan->group = number_group(scan, name);
    }
    scan->uv_count += after_keyword(statement, "vt") ? 1 : 0;
    scan->normal_count += after_keyword(statement, "vn") ? 1 : 0;
    return NULL;
}

static void add_marked_face(Text *out, const char *corners, const char *end, const char *mark)
{
    static const char gaps[] = BLANKS LINE_ENDS "\\";
    text_add(out, "f");
    for (const char *at = corners; at < end && *at != '#';) {
        const size_t whole = strcspn(at, BLANKS LINE_ENDS "\\#");
        size_t size = whole;
        while (size > 0 && at[size - 1] == '/') {
            size--;
        }
        text_add(out, " ");
        text_add_bytes(out, at, size);
        text_add(out, count_slashes(at, size) == 0 ? "//" : "/");
        text_add(out, mark);
        at += whole + strspn(at + whole, gaps);
    }
}

/* The marks go after the file's own normals, where they disturb no relative index. */
static Text rewrite(const Text *obj, Scan *scan, size_t own_normals)
{
    Text out = {0};
    Text marks = {0};
    Text mark = {0}; /* The index of the last. */
    size_t mark_count = 0;
    uint32_t marked_group = 0;
    for (const char *at = text_string(obj); *at;) {
        const char *end = end_of_statement(at);
        const char *corners = scan_statement(scan, at);
        if (corners && (mark_count == 0 || scan->group != marked_group)) {
            marked_group = scan->group;
            mark_count++;
            const int x = marked_group == SMOOTH_BY_CREASE ? CREASE_MARK : (int)marked_group;
            text_format(&marks, "vn %d %d %d\n", x, MARK, MARK);
            text_truncate(&mark, 0);
            text_format(&mark, "%zu", own_normals + mark_count);
        }
        if (corners) {
            add_marked_face(&out, corners, end, mark.data);
        } else {
            text_add_bytes(&out, at, (size_t)(end - at));
        }
        text_add(&out, "\n");
        at = end + strspn(end, LINE_ENDS);
    }
    text_add(&out, text_string(&marks));
    text_release(&marks);
    text_release(&mark);
    return out;
}

uint32_t smoothing_mark_faces(Text *obj)
{
    Scan scan = {.group = SMOOTH_BY_CREASE};
    uint32_t first_group = SMOOTH_BY_CREASE;
    bool has_any = false;
    bool has_several = false;
    for (const char *at = text_string(obj); *at;) {
        if (scan_statement(&scan, at)) {
            first_group = has_any ? first_group : scan.group;
            has_any = true;
            has_several |= scan.group != first_group;
        }
        const char *end = end_of_statement(at);
        at = end + strspn(end, LINE_ENDS);
    }
    if (has_several) {
        const size_t own_normals = scan.normal_count;
        scan = (Scan){.group = SMOOTH_BY_CREASE, .numbers = scan.numbers, .arena = scan.arena};
        const Text marked = rewrite(obj, &scan, own_normals);
        text_release(obj);
        *obj = marked;
    }
    map_release(&scan.numbers);
    arena_release(&scan.arena);
    return has_several ? SMOOTH_BY_CREASE : first_group;
}
