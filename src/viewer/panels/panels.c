#include "viewer/panels/panels.h"

#include "viewer/panels/drawer.h"
#include "viewer/panels/gizmos.h"
#include "viewer/panels/messages.h"
#include "viewer/panels/properties.h"
#include "viewer/panels/splitters.h"
#include "viewer/panels/timeline.h"
#include "viewer/panels/toolbar.h"
#include "viewer/panels/triangles.h"

#include <stdlib.h>

/* One frame of the panels. */
typedef struct Frame {
    Panels *panels;
    Controller *controller;
    PanelContext context;
    Layout layout;
    Question question;
    MessageInputs messages;
} Frame;

void panels_init(Panels *panels, Trace trace, UiClipboard clipboard, void (*wake)(void))
{
    *panels = (Panels){.trace = trace, .thumbnails = thumbnails_create(wake)};
    ui_create(clipboard);
}

void panels_release(Panels *panels)
{
    if (panels->thumbnails) {
        ui_destroy();
    }
    thumbnails_destroy(panels->thumbnails);
    typeset_release(&panels->typeset);
    tree_release(&panels->tree);
    form_panel_release(&panels->form);
    diff_view_release(&panels->diff);
    file_picker_release(&panels->files);
    free(panels->overlay.vertices.items);
    free(panels->overlay.indices.items);
    free(panels->overlay.commands.items);
    free(panels->overlay.outlined.items);
}

bool panels_have_news(Panels *panels)
{
    return thumbnails_update(panels->thumbnails) || panels->typeset.is_lacking;
}

/* Says so, if the picture is not simply the scene as it is being edited. */
static void describe_view(const Controller *controller, Text *out)
{
    const Filters *filters = &controller->filters;
    if (controller->flip == FLIP_TO_SAVED) {
        text_add(out, "As it is saved. B flips back.");
    } else if (controller->flip == FLIP_TO_OTHER_SCENE) {
        text_format(out, "%s. V flips back.", path_name(controller_compared_path(controller)));
    } else if (filters_change_view(filters)) {
        text_format(out, "View: %s%s", view_words[filters->view],
                    filters->wireframe ? ", wireframe" : "");
    }
}

static const Stage *shown_stage(const Controller *controller)
{
    return controller_has_scene(controller) ? controller->stage : NULL;
}

static void draw_over_picture(const Frame *frame)
{
    const Controller *controller = frame->controller;
    const Selection *selection = &controller->selection;
    const Viewpoint *viewpoint = &controller->viewpoint;
    const Kit *kit = frame->context.kit;
    const Canvas canvas = controller_canvas(controller);
    ui_begin_panel("picture", canvas.area, UI_CLEAR);
    if (viewpoint->frame_aspect > 0) {
        const float aspect = rect_width(canvas.area) / rect_height(canvas.area);
        gizmos_draw_frame_guide(kit, &canvas, viewpoint->frame_aspect,
                                viewpoint_frame_share(viewpoint, aspect));
    }
    if (controller->preferences.shows_panels) {
        gizmos_draw_icons(&canvas, selection);
        Handle handle;
        if (!controller_is_comparing(controller) &&
            handle_find(&canvas, selection, controller->tool, &handle)) {
            gizmos_draw_handle(kit, &canvas, &handle, &controller->drag);
        }
        if (controller->stage->is_inspectable) {
            selection_outline(selection, &frame->panels->overlay);
        }
    }
    ui_end_panel();
}

static void draw_bars(const Frame *frame)
{
    const Controller *controller = frame->controller;
    const MenuBarInputs menus = {
        .file_name = path_name(playlist_path(&controller->playlist)),
        .unsaved_count = history_unsaved_count(&controller->changes.history),
        .opens = frame->question == QUESTION_WHAT_TO_ADD ? MENU_ADD : MENU_NONE,
    };
    menu_bar_draw(&frame->panels->menu_bar, &frame->context, frame->layout.menu_bar, &menus);
    const ToolbarInputs tools = {.stage = shown_stage(controller),
                                 .camera_name = controller->camera_name,
                                 .tool = controller->tool,
                                 .notice = frame->messages.view_notice};
    toolbar_draw(&frame->context, frame->layout.toolbar, &tools);
    status_bar_draw(&frame->context, frame->layout.status_bar, &frame->messages);
}

static void draw_sides(const Frame *frame)
{
    Controller *controller = frame->controller;
    const History *history = &controller->changes.history;
    const Camera *camera = &controller->viewpoint.camera;
    const TreeInputs tree = {.filters = &controller->filters,
                             .history = history,
                             .starts_search = frame->question == QUESTION_SEARCH};
    tree_draw(&frame->panels->tree, &frame->context, frame->layout.tree, &tree,
              &controller->selection);

    const PropertiesInputs properties = {
        .form = {.selection = &controller->selection,
                 .history = history,
                 .scene_path = playlist_path(&controller->playlist),
                 .time = controller->viewpoint.moment.time,
                 .view_size = glms_vec3_distance(camera->position, camera->target),
                 .is_up_to_date = controller_shows_every_edit(controller)},
        .may_edit = controller_may_edit(controller),
        .starts_naming = frame->question == QUESTION_NAME,
        .is_loading = controller->awaits_structure,
    };
    properties_draw(&frame->panels->form, &frame->context, frame->layout.properties, &properties);
}

static void draw_drawer(const Frame *frame)
{
    const Controller *controller = frame->controller;
    const LightMatch *match = &controller->light_match;
    const bool has_pixel = light_match_step(match, &controller->selection) == MATCH_HAS_PIXEL;
    const DrawerInputs inputs = {.preferences = &controller->preferences,
                                 .difference = &controller->difference,
                                 .differences_seen = controller->differences_seen,
                                 .notices = &controller->notices,
                                 .explanation = text_string(&controller->selection.explanation),
                                 .match = has_pixel ? match : NULL};
    drawer_draw(&frame->panels->diff, &frame->context, frame->layout.drawer, &inputs);
}

static void draw_timeline(const Frame *frame)
{
    const Form *form = &frame->panels->form.form;
    const TimelineInputs inputs = {.stage = shown_stage(frame->controller),
                                   .viewpoint = &frame->controller->viewpoint,
                                   .key_times = form->key_times.items,
                                   .key_count = form->key_times.count};
    timeline_draw(&frame->context, frame->layout.timeline, &inputs);
}

static void ask_for_file(const Frame *frame)
{
    Panels *panels = frame->panels;
    const bool is_model = frame->question == QUESTION_WHICH_MODEL;
    if (is_model || frame->question == QUESTION_WHICH_SKY) {
        const PickerStart start = {.use = is_model ? FILES_MODELS : FILES_IMAGES,
                                   .anchor = frame->layout.toolbar,
                                   .scene_path = playlist_path(&frame->controller->playlist)};
        panels->file_use = is_model ? ACTION_USE_FILE : ACTION_USE_SKY;
        file_picker_open(&panels->files, &start);
    }
    const char *file = file_picker_draw(&panels->files, frame->context.kit);
    if (file) {
        requests_add(frame->context.requests, (Action){.kind = panels->file_use, .text = file});
    }
}

static void draw_all(Frame *frame)
{
    Controller *controller = frame->controller;
    const Kit *kit = frame->context.kit;
    if (controller_has_scene(controller)) {
        draw_over_picture(frame);
    }
    if (controller->preferences.shows_panels) {
        splitters_draw(kit, &frame->layout, &controller->preferences);
        draw_bars(frame);
        draw_sides(frame);
        draw_drawer(frame);
        ask_for_file(frame);
    } else {
        form_panel_drop_form(&frame->panels->form);
        messages_draw_over_picture(kit, frame->layout.picture, &frame->messages);
    }
    if (rect_height(frame->layout.timeline) > 0) {
        draw_timeline(frame);
    }
    if (controller->closing.is_asking) {
        closing_question_draw(&frame->context);
    }
}

static void update_images(Panels *panels, Controller *controller)
{
    typeset_update(&panels->typeset, controller->size.pixels_per_point);
    panels->overlay.images[OVERLAY_FONT] = panels->typeset.atlas;
    panels->overlay.images[OVERLAY_THUMBNAILS] = thumbnails_atlas(panels->thumbnails);
    const Fonts *fonts = &panels->typeset.fonts;
    if (fonts->lacking.size > panels->told_of_lacking && fonts->main_faces[FONT_PLAIN]) {
        panels->told_of_lacking = fonts->lacking.size;
        notices_say(&controller->notices, "warning: " FONTS_LACK_MESSAGE, fonts->lacking.data);
    }
}

/* A name is asked for only once what was just added has loaded. */
static Question take_question(Controller *controller)
{
    const Question question = controller->question;
    if (question == QUESTION_NAME && controller->awaits_structure) {
        ui_hold_keys();
        return QUESTION_NONE;
    }
    controller->question = QUESTION_NONE;
    return question;
}

void panels_draw(Panels *panels, Controller *controller, const FrameMeter *meter, const UiInput *ui,
                 float seconds)
{
    const double started = system_seconds();
    const ScreenSize size = controller->size;
    update_images(panels, controller);
    ui_begin_frame(ui, (float)size.width, (float)size.height, seconds);

    const Kit kit = {.input = ui,
                     .window = size,
                     .typeset = &panels->typeset,
                     .thumbnails = panels->thumbnails,
                     .trace = panels->trace};
    CommandStates states;
    for (size_t i = 0; i < command_count; i++) {
        states.is_allowed[i] = controller_allows(controller, &commands[i]);
        states.is_on[i] = controller_has_on(controller, commands[i].action);
    }
    Requests requests = {0};
    Text view_notice = {0};
    describe_view(controller, &view_notice);
    const Stage *stage = controller->stage;
    Frame frame = {
        .panels = panels,
        .controller = controller,
        .context = {.kit = &kit, .commands = &states, .requests = &requests},
        .layout = controller_layout(controller),
        .question = take_question(controller),
        .messages = {.notices = &controller->notices,
                     .meter = meter,
                     .scene = stage ? &stage->scene : NULL,
                     .view_notice = text_string(&view_notice),
                     .is_playing = stage && viewpoint_is_playing(&controller->viewpoint, stage),
                     .shows_help = controller->shows_help},
    };
    trace_line(panels->trace, "waiting %d", !controller_shows_every_edit(controller));
    panels->overlay.outlined.count = 0;
    panels->overlay.picture_area = rect_within_window(frame.layout.picture, size);
    draw_all(&frame);
    triangles_collect(&panels->overlay, size);

    controller_assign(controller, &requests.assignments);
    for (size_t i = 0; i < requests.actions.count; i++) {
        controller_perform(controller, requests.actions.items[i]);
    }
    requests_release(&requests);
    text_release(&view_notice);
    trace_line(panels->trace, "panels %.6f", system_seconds() - started);
}
