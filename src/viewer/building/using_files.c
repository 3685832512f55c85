/* Proposes a use for a dropped or chosen file: a model, a texture for the selection, or a sky. */
#include "viewer/building/proposal.h"

#include "viewer/files.h"
#include "viewer/forms/form.h"

/* A word in an image's name, as texture libraries write them, and the slot that it is for. */
typedef struct SlotWord {
    const char *words; /* Each between spaces. */
    const char *key;
} SlotWord;

static const SlotWord slot_words[] = {
    {.words = " diff diffuse col color colour albedo basecolor ", .key = "diffuse_map"},
    {.words = " nor nrm normal normalgl ", .key = "normal_map"},
    {.words = " rough roughness ", .key = "roughness_map"},
    {.words = " metallic metalness ", .key = "metallic_map"},
    {.words = " ao occlusion ambientocclusion ", .key = "ao_map"},
    {.words = " emissive emission ", .key = "emissive_map"},
    {.words = " spec specular ", .key = "specular_map"},
    {.words = " height disp displacement ", .key = "height_map"},
    {.words = " opacity alpha ", .key = "opacity_map"},
};

/* The last word that names one decides. The first word is the subject, as in "rough_wood". */
static const Field *slot_for(Arena *arena, const char *path)
{
    static const char separators[] = "_-. ";
    const char *key = slot_words[0].key;
    const char *rest = path_stem(arena, path);
    rest += strcspn(rest, separators);
    while (*rest != '\0') {
        rest += strspn(rest, separators);
        const size_t size = strcspn(rest, separators);
        const char *word = arena_format(arena, " %.*s ", (int)size, rest);
        for (size_t i = 0; i < COUNT_OF(slot_words); i++) {
            if (string_contains(slot_words[i].words, word)) {
                key = slot_words[i].key;
            }
        }
        rest += size;
    }
    return table_find(&material_table, key);
}

/* The PATH of the material that an image is for; null if the selection has none. */
static const char *selected_material(Proposal *proposal)
{
    const Selection *selection = proposal->selection;
    const Item *item = selection->item;
    if (item && item->kind == ITEM_MATERIAL) {
        return item_path(&proposal->arena, item);
    }
    if (!item || !item_wears_material(item)) {
        return NULL;
    }
    if (selection->was_clicked) {
        return selection->clicked_material.data;
    }
    const PartDef *part = item->kind == ITEM_PART ? item->record : NULL;
    const Material *worn = part && part->material ? part->material : item->placement->material;
    Text path = {0};
    if (worn) {
        material_add_path(&path, item->placement, worn);
    } else {
        const bool is_whole_model =
            item->kind == ITEM_ENTITY && item->placement->mesh->form == MESH_FILE;
        item_add_path(&path, item);
        text_add(&path, is_whole_model ? ".materials.*" : ".material");
    }
    return arena_take_text(&proposal->arena, &path);
}

static void propose_image(Proposal *proposal, const char *path, const char *json)
{
    Arena *arena = &proposal->arena;
    const Item *item = proposal->selection->item;
    const char *material = selected_material(proposal);
    const bool holds_light = string_ends_with(path, ".hdr") || string_ends_with(path, ".exr");
    const Field *slot = slot_for(arena, path);
    const bool names_slot = strcmp(slot->key, slot_words[0].key) != 0;
    if ((holds_light && !(material && names_slot)) || (item && item->table == &environment_table)) {
        propose_sky(proposal, json);
    } else if (material) {
        proposal_set(proposal, material, slot->key, json);
        proposal->remark =
            arena_format(arena, "%s is now the %s of %s.", path_name(path), slot->key, material);
    } else {
        propose_entity(
            proposal, path_stem(arena, path),
            arena_format(arena, "\"mesh\": \"quad\", \"material\": {\"diffuse_map\": %s}", json));
    }
}

bool propose_file(Proposal *proposal, const char *path, Error *error)
{
    Arena *arena = &proposal->arena;
    const char *json = file_as_json(arena, path);
    if (file_suits(path, FILES_MODELS)) {
        propose_entity(proposal, path_stem(arena, path),
                       arena_format(arena, "\"mesh\": {\"file\": %s}", json));
    } else if (file_suits(path, FILES_IMAGES)) {
        propose_image(proposal, path, json);
    } else {
        return FAIL(error, FAULT_INPUT, "%s is not a scene, a model or an image", path_name(path));
    }
    return true;
}
