/* The commands, each in a file of its name, and what several of them need.
 *
 * A command gets options that suit it, with as many words as command_table.c asks for. When it
 * fails, main.c reports the error and exits with its fault. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"
#include "edit/edit.h"
#include "studio/scene_files.h"
#include "studio/studio.h"

bool command_view(Options *options, Error *error);
bool command_render(Options *options, Error *error);
bool command_export(Options *options, Error *error);
bool command_check(Options *options, Error *error);
bool command_dump(Options *options, Error *error);
bool command_diff(Options *options, Error *error);
bool command_set(Options *options, Error *error);
bool command_rename(Options *options, Error *error);
bool command_fmt(Options *options, Error *error);
bool command_probe(Options *options, Error *error);
bool command_sweep(Options *options, Error *error);
bool command_match(Options *options, Error *error);
bool command_test(Options *options, Error *error);
bool command_bench(Options *options, Error *error);
bool command_lsp(Options *options, Error *error);
bool command_new(Options *options, Error *error);
bool command_schema(Options *options, Error *error);
bool command_info(Options *options, Error *error);

typedef enum StudioUse { STUDIO_ONLY_LOADS, STUDIO_DRAWS } StudioUse;

/* Sets a studio up as the options say. They must outlive it. */
void command_init_studio(Studio *studio, const Options *options, StudioUse use);
/* The scenes, or with --models the models, that the words name. Release `out` either way. */
bool command_find_scenes(const Options *options, SceneFiles *out, Error *error);
/* Makes the operations in the file that the first word names, and saves that. */
bool command_edit(const Options *options, const EditOp *ops, size_t count, Error *error);

/* Writes to standard output, and releases `text`. */
bool command_print(Text *text, Error *error);
/* The same for lines that people read in a workflow's log, with users' names in them. */
bool command_print_report(Text *text, Error *error);

#endif
