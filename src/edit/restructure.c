#include "edit/restructure.h"

#include "edit/assign.h"
#include "edit/restate.h"
#include "syntax/json.h"
#include "syntax/suggest.h"

#include <stdlib.h>

void plan_refuse(Plan *plan, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    const Place place = {.file = plan->op->label, .path = plan->op->path};
    diagnostics_add(plan->diagnostics, CODE_EDIT_REFUSED, place, "%s", message.data);
    text_release(&message);
}

void plan_assign(Plan *plan, const char *path, const char *json)
{
    ARRAY_PUSH(plan->changes, (Override){.path = path, .value = json, .label = plan->op->label});
}

void plan_removal(Plan *plan)
{
    plan_assign(plan, plan->op->path, "null");
    const Node *list = plan->target->parent;
    const bool is_in_children = list->type == NODE_LIST && list->parent->parent;
    if (is_in_children) {
        Text path = {0};
        node_add_path(&path, list);
        plan->left_list = arena_take_text(&plan->arena, &path);
    }
}

bool plan_may_change(const Plan *plan, const Source *source)
{
    return plan->desc->mode == OVERRIDE_AT_SOURCE || !source->includer;
}

bool plan_check_name(Plan *plan, const Node *container, const char *name)
{
    Error error;
    if (!edit_check_name(container, name, &error)) {
        plan_refuse(plan, "%s", error.message);
        return false;
    }
    return true;
}

const char *plan_restate(Plan *plan, const Node *written)
{
    const Role role = role_of_node(&plan->merged.value_roles, written);
    return restate_value(&plan->arena, written, role, "");
}

/* Names the first step of the PATH that leads nowhere. */
static void refuse_missing(Plan *plan, Address address)
{
    const Node *container = plan->scene.document.root;
    const size_t count = address.count;
    for (address.count = 1; address.count < count; address.count++) {
        const Node *node = lookup_address(&plan->in_scene, &address);
        if (!node) {
            break;
        }
        container = node;
    }
    Suggestion suggestion = {.wanted = address.steps[address.count - 1].name};
    suggest_consider_keys(&suggestion, container);
    plan_refuse(plan, "there is no \"%s\"%s", suggestion.wanted, suggest_hint(&suggestion));
}

static bool find_target(Plan *plan)
{
    Address address;
    Error error;
    if (!address_parse(&plan->arena, plan->op->path, &address, &error)) {
        plan_refuse(plan, "%s", error.message);
        return false;
    }
    plan->written = lookup_address(&plan->in_merged, &address);
    plan->target = lookup_address(&plan->in_scene, &address);
    if (!plan->written || !plan->target) {
        refuse_missing(plan, address);
        return false;
    }
    const Node *container = plan->target->parent;
    const Role role = role_of_node(&plan->scene.document.value_roles, container);
    const bool is_section_of_names = role_holds_names(role) && !container->parent->parent;
    if (!role_holds_items(role) && !is_section_of_names) {
        plan_refuse(plan, "this is not an entity, a light, a test, a material, a mesh, a named "
                          "camera or a value");
        return false;
    }
    plan->renaming = renaming_of(&plan->scene, plan->target);
    return true;
}

/* What refers to what is known only of a scene that is whole. */
static bool read_scene(Plan *plan, Drafts *drafts)
{
    const DocumentDesc desc = drafts_describe(drafts, plan->desc->path);
    Diagnostics found = {0};
    const bool ok = scene_init(&plan->scene, &desc, NULL, &found) &&
                    document_init_merged(&plan->merged, &desc, &found);
    watch_merge(&drafts->watch, &plan->scene.document.watch);
    if (!ok) {
        diagnostics_merge(plan->diagnostics, &found);
    }
    diagnostics_release(&found);
    plan->in_merged.document = &plan->merged;
    plan->in_scene.document = &plan->scene.document;
    return ok;
}

/* A change made elsewhere to what is deleted would be lost. Any other operation carries it along.
 */
static void take_snapshots(Plan *plan, const EditLog *log)
{
    const EditOp *op = plan->op;
    if (op->kind == EDIT_DELETE || assign_goes_by_index(&plan->in_merged, op->path)) {
        log->before[0] = assign_snapshot(log->arena, &plan->in_merged, op->path, OVERRIDE_HERE);
    } else {
        const Trail trail = trail_record(log->arena, &plan->in_merged, op->path);
        log->before[0] = (Snapshot){.value = "", .context = "", .trail = trail};
    }
    const char *outcome = op->kind == EDIT_DELETE ? "deleted" : "moved, copied or renamed";
    log->after[0] = (Snapshot){.value = outcome, .context = ""};
}

static bool make_plan(Plan *plan)
{
    switch (plan->op->kind) {
    case EDIT_RENAME:
        return plan_rename(plan);
    case EDIT_DUPLICATE:
        return plan_duplicate(plan);
    case EDIT_MOVE:
        return plan_move(plan);
    default:
        return plan_delete(plan);
    }
}

/* One that is in a file that may not change gets an override. */
static void override_reference(void *context, const Reference *reference)
{
    Plan *plan = context;
    const char *mended = renaming_mend(&plan->renaming, reference, plan->diagnostics);
    if (!mended || plan_may_change(plan, reference->node->source)) {
        return;
    }
    if (reference->kind == REFERS_TO_PATH) {
        node_key_error(plan->diagnostics, reference->node, CODE_EDIT_REFUSED,
                       "an included test's path cannot be overridden; change it there with "
                       "--at-source");
        return;
    }
    Text json = {0};
    text_add_json(&json, mended);
    plan_assign(plan, arena_copy_string(&plan->arena, reference->path),
                arena_take_text(&plan->arena, &json));
}

/* What is spliced into the text that the changes have made. */
typedef struct Polish {
    Plan *plan;
    Document merged;
    Lookup lookup;
    Splices splices;
} Polish;

static void splice_reference(void *context, const Reference *reference)
{
    Polish *polish = context;
    Diagnostics ignored = {0}; /* Those that count were reported when the plan was made. */
    const char *mended = renaming_mend(&polish->plan->renaming, reference, &ignored);
    diagnostics_release(&ignored);
    if (mended && reference->kind == REFERS_TO_PATH) {
        splice_replace_key(&polish->splices, reference->node, mended);
    } else if (mended) {
        Text json = {0};
        text_add_json(&json, mended);
        splice_replace(&polish->splices, reference->node,
                       arena_take_text(&polish->plan->arena, &json));
    }
}

/* The node of a file's own tree that the PATH names; null if another file has it. */
static const Node *find_in_file(Polish *polish, const Node *root, const char *path)
{
    const Node *node = path ? lookup_path(&polish->lookup, path) : NULL;
    return node && node->source == root->source ? node_at(root, node->start) : NULL;
}

static void polish_file(Polish *polish, const Node *root)
{
    Plan *plan = polish->plan;
    references_visit(root, &plan->merged.value_roles, splice_reference, polish);
    const Node *member = plan->renames_key ? node_by_same_keys(root, plan->written) : NULL;
    if (member) {
        splice_replace_key(&polish->splices, member, plan->op->value);
    }
    const Node *added = find_in_file(polish, root, plan->paste_path);
    if (added) {
        const Role role = role_of_node(&plan->merged.value_roles, plan->written);
        clipping_paste(&plan->clipping, added, role, &polish->splices);
    }
    const Node *list = find_in_file(polish, root, plan->left_list);
    const bool is_bare = list && list->key && list->end - list->start == strlen("[]");
    if (is_bare) {
        splice_remove(&polish->splices, list);
    }
}

static bool polish_drafts(Plan *plan, Drafts *drafts)
{
    const DocumentDesc desc = drafts_describe(drafts, plan->desc->path);
    Polish polish = {.plan = plan, .lookup.document = &polish.merged};
    const bool ok = document_init_merged(&polish.merged, &desc, plan->diagnostics);
    for (size_t i = 0; ok && i < polish.merged.sources.count; i++) {
        const Source *source = polish.merged.sources.items[i];
        if (plan_may_change(plan, source)) {
            polish_file(&polish, json_build(&polish.merged.arena, source, plan->diagnostics));
        }
    }
    drafts_splice(drafts, &polish.splices);
    splices_release(&polish.splices);
    lookup_release(&polish.lookup);
    document_release(&polish.merged);
    return ok;
}

static bool carry_out(Plan *plan, Drafts *drafts)
{
    const size_t errors_before = plan->diagnostics->errors;
    references_visit(plan->merged.root, &plan->merged.value_roles, override_reference, plan);
    if (plan->diagnostics->errors > errors_before) {
        return false;
    }
    const AssignDesc changes = {.path = plan->desc->path,
                                .changes = plan->changes.items,
                                .change_count = plan->changes.count,
                                .mode = plan->desc->mode};
    return assign_apply(drafts, &changes, plan->diagnostics) && polish_drafts(plan, drafts);
}

bool restructure_apply(Drafts *drafts, const EditDesc *desc, Diagnostics *diagnostics)
{
    Plan plan = {.desc = desc, .op = desc->ops, .diagnostics = diagnostics};
    bool ok = read_scene(&plan, drafts) && find_target(&plan);
    if (ok && desc->log) {
        take_snapshots(&plan, desc->log);
    }
    ok = ok && make_plan(&plan) && carry_out(&plan, drafts);

    renaming_release(&plan.renaming);
    free(plan.changes.items);
    lookup_release(&plan.in_merged);
    lookup_release(&plan.in_scene);
    scene_release(&plan.scene);
    document_release(&plan.merged);
    arena_release(&plan.arena);
    return ok;
}
