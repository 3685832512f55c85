/* Serves files to assimp, so that paths are Unicode, reads are watched, and text starts clean. */
#include "asset/importer/import.h"

#include <assimp/cfileio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MODEL_MIB = 4095 };

typedef struct OpenFile {
    struct aiFile file;
    Text owned;
    const char *bytes;
    size_t size, at;
} OpenFile;

static size_t read_file(struct aiFile *file, char *out, size_t size, size_t count)
{
    OpenFile *open = (OpenFile *)file;
    count = size ? MIN(count, (open->size - open->at) / size) : 0;
    memcpy(out, open->bytes + open->at, size * count);
    open->at += size * count;
    return count;
}

static size_t tell_file(struct aiFile *file)
{
    return ((OpenFile *)file)->at;
}

static size_t size_of_file(struct aiFile *file)
{
    return ((OpenFile *)file)->size;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    OpenFile *open = (OpenFile *)file;
    offset += origin == aiOrigin_CUR ? open->at : origin == aiOrigin_END ? open->size : 0;
    open->at = MIN(offset, open->size);
    return offset <= open->size ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode)
{
    (void)mode;
    Import *import = (Import *)io->UserData;
    Text owned = {0};
    const bool own = strcmp(path, import->path) == 0;
    if (!own) {
        Error error;
        path = path_join(&import->model->arena, "", path);
        import->announce_file(import->context, path, system_file_info(path));
        if (!file_read(path, MAX_MODEL_MIB, &owned, &error)) {
            text_release(&owned);
            return NULL;
        }
    }
    const Text *text = own ? &import->file : &owned;
    const size_t mark =
        own || string_ends_with(path, ".mtl") ? utf8_mark_size(text->data, text->size) : 0;
    OpenFile *open = NEW(OpenFile, 1);
    *open = (OpenFile){{.ReadProc = read_file,
                        .TellProc = tell_file,
                        .FileSizeProc = size_of_file,
                        .SeekProc = seek_file},
                       owned,
                       text->data + mark,
                       text->size - mark,
                       0};
    return &open->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    text_release(&((OpenFile *)file)->owned);
    free(file);
}

/* assimp trusts a PLY header's counts: it allocates for them, and pads what the file lacks. */
static bool ply_is_whole(const Text *file)
{
    const char *end = strstr(file->data, "end_header"),
               *format = strstr(file->data, "format ascii");
    if (!end) {
        return false;
    }
    double rows = 0, bytes = 0, count = 0, lines = 0;
    for (const char *line = file->data; line && line < end;
         line = strchr(line, '\n'), line += !!line) {
        const char *number = strncmp(line, "element ", 8) == 0 ? strchr(line + 8, ' ') : NULL;
        if (number) {
            rows += count = (double)strtoull(number, NULL, 10);
        } else if (strncmp(line, "property ", 9) == 0) {
            bytes +=
                count *
                (strncmp(line + 9, "float", 5) == 0 || strncmp(line + 9, "list", 4) == 0 ? 4 : 1);
        }
    }
    for (const char *c = end; format && (c = strchr(c, '\n')) && *++c;) {
        lines++;
    }
    return format ? lines >= rows : (double)(file->data + file->size - end) >= bytes;
}

const struct aiScene *import_read(Import *import, Error *error)
{
    import->announce_file(import->context, import->path, system_file_info(import->path));
    if (!file_read(import->path, MAX_MODEL_MIB, &import->file, error)) {
        return NULL;
    }
    if (string_ends_with(import->path, ".ply") && !ply_is_whole(&import->file)) {
        error_fill(error, FAULT_INPUT, "cannot load %s: it is truncated, or not a PLY file",
                   import->path);
        return NULL;
    }
    struct aiFileIO io = {open_file, close_file, (aiUserData)import};
    const struct aiScene *scene = aiImportFileEx(import->path, 0, &io);
    if (!scene) {
        error_fill(error, FAULT_INPUT, "cannot load %s: %s", import->path, aiGetErrorString());
    }
    return scene;
}
