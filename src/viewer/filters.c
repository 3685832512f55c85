#include "viewer/filters.h"

#include "syntax/address.h"

#include <stdlib.h>
#include <string.h>

bool filters_is_solo(const Filters *filters, const char *path)
{
    return strcmp(path, text_string(&filters->solo)) == 0;
}

void filters_toggle_solo(Filters *filters, const char *path)
{
    const bool was_solo = filters_is_solo(filters, path);
    text_truncate(&filters->solo, 0);
    if (!was_solo) {
        text_add(&filters->solo, path);
    }
}

/* The count, if it is not hidden. */
static size_t hidden_index(const Filters *filters, const char *path)
{
    size_t index = 0;
    while (index < filters->hidden.count && strcmp(filters->hidden.items[index], path) != 0) {
        index++;
    }
    return index;
}

bool filters_is_hidden(const Filters *filters, const char *path)
{
    return hidden_index(filters, path) < filters->hidden.count;
}

void filters_toggle_hidden(Filters *filters, const char *path)
{
    const size_t index = hidden_index(filters, path);
    if (index == filters->hidden.count) {
        ARRAY_PUSH(filters->hidden, memory_copy_string(path));
        return;
    }
    free(filters->hidden.items[index]);
    filters->hidden.count--;
    filters->hidden.items[index] = filters->hidden.items[filters->hidden.count];
}

void filters_change_path(Filters *filters, const char *before, const char *after)
{
    for (size_t i = 0; i < filters->hidden.count; i++) {
        char **hidden = &filters->hidden.items[i];
        if (path_is_within(*hidden, before)) {
            Text path = {0};
            text_format(&path, "%s%s", after, *hidden + strlen(before));
            free(*hidden);
            *hidden = path.data;
        }
    }
    if (filters_is_solo(filters, before)) {
        filters_toggle_solo(filters, after);
    }
}

bool filters_leave_out_any(const Filters *filters)
{
    return filters->solo.size > 0 || filters->hidden.count > 0;
}

void filters_show_all(Filters *filters)
{
    for (size_t i = 0; i < filters->hidden.count; i++) {
        free(filters->hidden.items[i]);
    }
    filters->hidden.count = 0;
    text_truncate(&filters->solo, 0);
}

void filters_toggle_method(Filters *filters, uint32_t shown)
{
    const char *other = method_words[shown == METHOD_TRACE ? METHOD_RASTER : METHOD_TRACE];
    filters->method = filters->method ? NULL : other;
}

bool filters_change_view(const Filters *filters)
{
    return filters->view != VIEW_COLOR || filters->wireframe;
}

size_t filters_overrides(const Filters *filters, Override out[FILTERS_MAX_OVERRIDES])
{
    static const char label[] = "the view";
    size_t count = 0;
    if (filters->view != VIEW_COLOR) {
        out[count++] =
            (Override){.path = "render.view", .value = view_words[filters->view], .label = label};
    }
    if (filters->wireframe) {
        out[count++] = (Override){.path = "render.wireframe", .value = "true", .label = label};
    }
    if (filters->floor_grid) {
        out[count++] = (Override){.path = "guides.grid", .value = "true", .label = label};
    }
    if (filters->method) {
        out[count++] =
            (Override){.path = "render.method", .value = filters->method, .label = label};
    }
    return count;
}

Mask filters_mask(const Filters *filters)
{
    return (Mask){
        .solo = filters->solo.size > 0 ? filters->solo.data : NULL,
        .hidden = (const char *const *)filters->hidden.items,
        .hidden_count = filters->hidden.count,
    };
}

void filters_release(Filters *filters)
{
    filters_show_all(filters);
    free(filters->hidden.items);
    text_release(&filters->solo);
}
