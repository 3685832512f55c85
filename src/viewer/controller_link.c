/* Keeps the controller in step with a text editor: the cursor and the selection follow each other,
 * and each change goes to the editor's buffer as soon as it is made. */
#include "viewer/controller.h"

static void take_news(Controller *controller)
{
    Tandem *tandem = &controller->tandem;
    Arena arena = {0};
    const LinkNews news = link_take_news(controller->desc.link, &arena);
    if (news.closes) {
        closing_discard(&controller->closing);
    }
    if (news.scene && strcmp(news.scene, playlist_path(&controller->playlist)) != 0) {
        controller_open_file(controller, playlist_add(&controller->playlist, news.scene));
    }
    if (news.cursor_path) {
        text_truncate(&tandem->cursor_file, 0);
        text_add(&tandem->cursor_file, news.cursor_file);
        text_truncate(&tandem->cursor_path, 0);
        text_add(&tandem->cursor_path, news.cursor_path);
    }
    arena_release(&arena);
}

static bool scene_has_file(const Scene *scene, const char *path)
{
    for (size_t i = 0; i < scene->document.sources.count; i++) {
        if (paths_match(scene->document.sources.items[i]->name, path)) {
            return true;
        }
    }
    return false;
}

/* The innermost item that the PATH leads through. */
static bool find_enclosing(const Stage *stage, const char *path, Item *out)
{
    Text outer = {0};
    text_add(&outer, path);
    while (outer.size > 0 && !item_find(stage, outer.data, out)) {
        do {
            text_truncate(&outer, outer.size - 1);
        } while (outer.size > 0 && !strchr(".[", path[outer.size]));
    }
    const bool is_found = outer.size > 0;
    text_release(&outer);
    return is_found;
}

/* What has just been typed may not have loaded yet, so this is tried until it finds something. A
 * cursor that has only followed the selection leaves that as it is, with its part and its pixel. */
static void select_under_cursor(Controller *controller)
{
    Tandem *tandem = &controller->tandem;
    Selection *selection = &controller->selection;
    Item item;
    if (tandem->cursor_path.size == 0 ||
        !scene_has_file(&controller->stage->scene, tandem->cursor_file.data) ||
        !find_enclosing(controller->stage, tandem->cursor_path.data, &item)) {
        return;
    }
    text_truncate(&tandem->cursor_path, 0);
    if (selection->item && item_source_node(selection->item) == item_source_node(&item)) {
        return;
    }
    Arena arena = {0};
    selection_set_path(selection, item_path(&arena, &item));
    arena_release(&arena);
    tandem->revealed_selection = selection->times_set;
    controller->notices.has_news = true;
}

static void reveal_selection(Controller *controller)
{
    const Selection *selection = &controller->selection;
    if (controller->tandem.revealed_selection == selection->times_set) {
        return;
    }
    controller->tandem.revealed_selection = selection->times_set;
    text_truncate(&controller->tandem.cursor_path, 0);
    const Node *node = selection->item ? item_source_node(selection->item) : NULL;
    if (node) {
        link_reveal(controller->desc.link, node->source, node->start);
    }
}

/* Each state is offered once, so that an editor that refuses is not asked for ever. */
static void send_changes(Controller *controller)
{
    const bool loads = controller->notices.problems.size == 0;
    if (loads && controller->tandem.sent_edit_count != controller->edit_count) {
        controller->tandem.sent_edit_count = controller->edit_count;
        controller_perform(controller, (Action){.kind = ACTION_SAVE});
    }
}

void controller_follow_link(Controller *controller, bool is_in_gesture)
{
    take_news(controller);
    if (is_in_gesture || !controller_has_scene(controller) || controller_is_comparing(controller) ||
        !controller_shows_every_edit(controller)) {
        return;
    }
    send_changes(controller);
    /* Until the editor has the changes, its text is not that of the stage. */
    if (!changes_are_unsaved(&controller->changes)) {
        reveal_selection(controller);
        select_under_cursor(controller);
    }
}
