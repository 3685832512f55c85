#include "edit/edit.h"

#include "edit/assign.h"
#include "edit/restructure.h"

#include <stdlib.h>

EditOp edit_op_copy(Arena *arena, const EditOp *op)
{
    return (EditOp){.kind = op->kind,
                    .path = arena_copy_string(arena, op->path),
                    .value = arena_copy_optional(arena, op->value),
                    .label = arena_copy_optional(arena, op->label)};
}

size_t edit_count_run(const EditOp *ops, size_t count)
{
    size_t end = 0;
    while (end < count && ops[end].kind == EDIT_SET) {
        end++;
    }
    return MAX(end, 1);
}

static bool apply_assignments(Drafts *drafts, const EditDesc *run, Diagnostics *diagnostics)
{
    Override *changes = NEW(Override, run->op_count);
    for (size_t i = 0; i < run->op_count; i++) {
        const EditOp *op = &run->ops[i];
        changes[i] = (Override){.path = op->path, .value = op->value, .label = op->label};
    }
    const AssignDesc desc = {.path = run->path,
                             .changes = changes,
                             .change_count = run->op_count,
                             .mode = run->mode,
                             .log = run->log};
    const bool ok = assign_apply(drafts, &desc, diagnostics);
    free(changes);
    return ok;
}

EditLog edit_log_from(const EditLog *log, size_t first)
{
    return (EditLog){
        .arena = log->arena, .before = log->before + first, .after = log->after + first};
}

bool edit_apply(Drafts *drafts, const EditDesc *desc, Diagnostics *diagnostics)
{
    bool ok = true;
    size_t first = 0;
    while (ok && first < desc->op_count) {
        EditDesc run = *desc;
        run.ops = desc->ops + first;
        run.op_count = edit_count_run(run.ops, desc->op_count - first);
        EditLog log;
        if (desc->log) {
            log = edit_log_from(desc->log, first);
            run.log = &log;
        }
        ok = run.ops[0].kind == EDIT_SET ? apply_assignments(drafts, &run, diagnostics)
                                         : restructure_apply(drafts, &run, diagnostics);
        first += run.op_count;
    }
    return ok;
}
