/* Reads the vertices of a mesh that a scene writes out. */
#include "scene/resolve.h"

enum { ANY_LENGTH = 0, CORNERS_OF_LINE = 2 };

static const Field vector_item = {.type = FIELD_VECTOR, .size = sizeof(Vec3)};
static const Field uv_item = {.type = FIELD_VECTOR, .count = 2, .size = 2 * sizeof(float)};
static const Field color_item = {.type = FIELD_COLOR, .size = sizeof(Color)};

typedef struct ListReader {
    Resolver *resolver;
    uint64_t hash; /* Of all that has been read. */
} ListReader;

static bool check_length(Resolver *resolver, const Node *list, uint32_t length)
{
    if (list->type == NODE_LIST && (length == ANY_LENGTH || list->count == length)) {
        return true;
    }
    const char *expected = "a list";
    if (length != ANY_LENGTH) {
        expected = arena_format(resolver->arena, "a list of %u, one for each position", length);
    }
    node_expected(resolver->diagnostics, list, expected);
    return false;
}

/* Reads a list whose items are all like `item`. Returns null for no list, or at the first fault. */
static const void *read_list(ListReader *reader, const Node *list, const Field *item,
                             uint32_t length)
{
    Resolver *resolver = reader->resolver;
    if (!list || !check_length(resolver, list, length)) {
        return NULL;
    }
    char *values = arena_alloc(resolver->arena, list->count, item->size);
    size_t size = 0;
    for (const Node *node = list->first; node; node = node->next) {
        if (!field_read(&resolver->reader, item, node, values + size)) {
            return NULL;
        }
        size += item->size;
    }
    reader->hash = hash_bytes(reader->hash, values, size);
    return values;
}

/* With no "indices", the vertices are taken in order. */
static void read_indices(ListReader *reader, MeshDef *mesh)
{
    InlineMesh *data = &mesh->data;
    const Field index_item = {
        .type = FIELD_INT,
        .max = (float)(data->vertex_count - 1),
        .size = sizeof(uint32_t),
    };
    data->indices = read_list(reader, mesh->indices, &index_item, ANY_LENGTH);
    if (mesh->indices && !data->indices) {
        return;
    }
    const Node *corners = mesh->indices ? mesh->indices : mesh->positions;
    data->index_count = corners->count;

    static const char *const expected[TOPOLOGY_COUNT] = {
        [TOPOLOGY_TRIANGLES] = "3 for each triangle",
        [TOPOLOGY_LINES] = "2 for each line",
        [TOPOLOGY_POINTS] = "at least one point",
    };
    if (corners->count == 0 || corners->count % topology_corners(mesh->topology) != 0) {
        node_expected(reader->resolver->diagnostics, corners, expected[mesh->topology]);
    }
}

void resolve_inline_mesh(Resolver *resolver, MeshDef *mesh)
{
    InlineMesh *data = &mesh->data;
    ListReader reader = {.resolver = resolver, .hash = mesh->topology};
    data->positions = read_list(&reader, mesh->positions, &vector_item, ANY_LENGTH);
    if (!data->positions) {
        return;
    }
    data->vertex_count = mesh->positions->count;
    const bool is_points = mesh->topology == TOPOLOGY_POINTS;
    if (data->vertex_count < (is_points ? 1 : CORNERS_OF_LINE)) {
        node_expected(resolver->diagnostics, mesh->positions,
                      is_points ? "at least one point"
                                : "enough positions for a triangle or a line");
        return;
    }
    data->normals = read_list(&reader, mesh->normals, &vector_item, data->vertex_count);
    data->uvs = read_list(&reader, mesh->uvs, &uv_item, data->vertex_count);
    data->colors = read_list(&reader, mesh->colors, &color_item, data->vertex_count);
    read_indices(&reader, mesh);

    /* The same numbers make another mesh under other keys, or with colours left encoded. */
    const uint64_t hash = HASH_VALUE(reader.hash, mesh->record.given);
    mesh->key = HASH_VALUE(hash, resolver->scene->raw);
}
