/* A popup that lists a folder's files, with a thumbnail of each image, for one to be chosen. */
#ifndef VIEWER_PANELS_FILE_PICKER_H
#define VIEWER_PANELS_FILE_PICKER_H

#include "viewer/files.h"
#include "viewer/ui/widgets.h"

enum { FOLDER_BYTES = 1024 };

/* Zeroed is closed. */
typedef struct FilePicker {
    FolderListing listing;
    FileUse use;
    ScreenRect anchor;
    char folder[FOLDER_BYTES]; /* As it is typed. */
    bool opens;
    bool has_entered_folder; /* With the last click. */
} FilePicker;

typedef struct PickerStart {
    FileUse use;
    ScreenRect anchor;
    const char *file;       /* It opens beside this; or with none, where it was last. */
    const char *scene_path; /* And the first time, beside this. */
} PickerStart;

void file_picker_open(FilePicker *picker, const PickerStart *start);

/* Returns the file's path, in the frame in which one is chosen; or null. */
const char *file_picker_draw(FilePicker *picker, const Kit *kit);
void file_picker_release(FilePicker *picker);

#endif
