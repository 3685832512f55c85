#include "viewer/panels/emblems.h"

#include "viewer/handles/tool.h"

#define COLOR_OF_MESHES SOLID(0xf29b7a)
#define COLOR_OF_GROUPS SOLID(0xb9c0cc)
#define COLOR_OF_LIGHTS SOLID(0xf7d774)
#define COLOR_OF_CAMERAS SOLID(0xb9a0f5)
#define COLOR_OF_SETTINGS SOLID(0x7cc7d9)

enum { BALL_RADIUS_POINTS = 6, BITS_PER_CHANNEL = 8 };

static Emblem emblem_of_form(uint32_t form)
{
    static const Icon icons[] = {
        [MESH_CUBE] = ICON_CUBE,   [MESH_SPHERE] = ICON_SPHERE,   [MESH_CYLINDER] = ICON_CYLINDER,
        [MESH_CONE] = ICON_CONE,   [MESH_PLANE] = ICON_PLANE,     [MESH_QUAD] = ICON_QUAD,
        [MESH_TORUS] = ICON_TORUS, [MESH_CAPSULE] = ICON_CAPSULE, [MESH_FILE] = ICON_MODEL,
        [MESH_INLINE] = ICON_PART,
    };
    return (Emblem){.icon = icons[form], .color = COLOR_OF_MESHES};
}

Emblem emblem_of_light(uint32_t type)
{
    static const Icon icons[] = {[LIGHT_DIRECTIONAL] = ICON_SUN,
                                 [LIGHT_POINT] = ICON_BULB,
                                 [LIGHT_SPOT] = ICON_SPOT,
                                 [LIGHT_AREA] = ICON_PANEL};
    return (Emblem){.icon = icons[type], .color = COLOR_OF_LIGHTS};
}

uint32_t color_from_linear(Vec3 linear)
{
    uint32_t color = SOLID(0);
    for (size_t i = 0; i < COUNT_OF(linear.raw); i++) {
        const uint32_t level = (uint32_t)(srgb_encode(glm_clamp_zo(linear.raw[i])) * UINT8_MAX);
        color |= level << (BITS_PER_CHANNEL * i);
    }
    return color;
}

Emblem emblem_of_material(const Material *material)
{
    const bool raw = false;
    return (Emblem){.icon = ICON_MATERIAL,
                    .color = color_from_linear(color_linear(material->diffuse, raw))};
}

static Emblem emblem_of_settings(const Table *table)
{
    Emblem emblem = {.icon = ICON_GRID, .color = COLOR_OF_SETTINGS};
    if (table != &guides_table) {
        emblem.icon = table == &environment_table ? ICON_WORLD : ICON_SLIDERS;
    }
    return emblem;
}

Emblem emblem_of_item(const Item *item)
{
    switch (item->kind) {
    case ITEM_SETTINGS:
        return emblem_of_settings(item->table);
    case ITEM_CAMERA:
        return (Emblem){.icon = ICON_CAMERA, .color = COLOR_OF_CAMERAS};
    case ITEM_LIGHT:
        return emblem_of_light(item->light->def->type);
    case ITEM_ENTITY:
        return item->placement->mesh ? emblem_of_form(item->placement->mesh->form)
                                     : (Emblem){.icon = ICON_GROUP, .color = COLOR_OF_GROUPS};
    case ITEM_PART:
        return (Emblem){.icon = ICON_PART, .color = COLOR_OF_GROUPS};
    case ITEM_MATERIAL:
        return emblem_of_material(item->record);
    case ITEM_MESH:
        return emblem_of_form(((const MeshDef *)item->record)->form);
    default:
        return (Emblem){.icon = ICON_FILE, .color = COLOR_OF_GROUPS};
    }
}

Emblem emblem_of_action(Action action)
{
    static const Icon tools[] = {
        [TOOL_MOVE] = ICON_MOVE, [TOOL_ROTATE] = ICON_ROTATE, [TOOL_SCALE] = ICON_SCALE};
    switch (action.kind) {
    case ACTION_ADD_SHAPE:
        return emblem_of_form(action.choice);
    case ACTION_ADD_LIGHT:
        return emblem_of_light(action.choice);
    case ACTION_ADD_CAMERA:
        return (Emblem){.icon = ICON_CAMERA, .color = COLOR_OF_CAMERAS};
    case ACTION_ADD_GROUP:
        return (Emblem){.icon = ICON_GROUP, .color = COLOR_OF_GROUPS};
    case ACTION_ADD_MATERIAL:
        return (Emblem){.icon = ICON_MATERIAL, .color = COLOR_OF_GROUPS};
    case ACTION_ADD_GRADIENT_SKY:
        return emblem_of_settings(&environment_table);
    case ACTION_SET_TOOL:
        return (Emblem){.icon = tools[action.choice], .color = COLOR_LABEL};
    default:
        break;
    }
    if (action.kind == ACTION_ASK && action.choice == QUESTION_WHICH_MODEL) {
        return emblem_of_form(MESH_FILE);
    }
    const bool is_sky = action.kind == ACTION_ASK && action.choice == QUESTION_WHICH_SKY;
    return (Emblem){.icon = is_sky ? ICON_IMAGE : ICON_NONE, .color = COLOR_OF_SETTINGS};
}

void draw_emblem(const Kit *kit, ScreenRect rect, Emblem emblem)
{
    if (emblem.icon == ICON_MATERIAL) {
        ui_disc(rect_center(rect), kit_pixels(kit, BALL_RADIUS_POINTS), emblem.color);
        draw_icon(kit, rect, ICON_MATERIAL, TINT(0xffffff, 0x70));
    } else {
        draw_icon(kit, rect, emblem.icon, emblem.color);
    }
}
