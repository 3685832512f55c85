#include "studio/video.h"

#include "base/file.h"

#include <stdlib.h>

enum { LARGEST_VIDEO_MIB = 4095, BYTES_PER_PIXEL = 4 };

/* For one palette, ffmpeg holds every frame in memory until it has seen them all. */
#define MOST_BYTES_FOR_ONE_PALETTE (1024 * BYTES_PER_MIB)

#ifdef _WIN32
#define INSTALL_COMMAND "winget install ffmpeg"
#else
#define INSTALL_COMMAND "sudo apt install ffmpeg"
#endif

typedef ARRAY(const char *) Arguments;

bool path_is_gif(const char *path)
{
    return string_ends_with(path, ".gif");
}

bool path_is_video(const char *path)
{
    return path_is_gif(path) || string_ends_with(path, ".mp4");
}

static void add_option(Arguments *arguments, const char *name, const char *value)
{
    ARRAY_PUSH(*arguments, name);
    ARRAY_PUSH(*arguments, value);
}

/* An ordered dither holds still from frame to frame, so the file is smaller and does not crawl. */
static void add_gif_options(Arguments *arguments, const VideoDesc *desc)
{
    static const char one_palette[] = "split[a][b];[a]palettegen[p];"
                                      "[b][p]paletteuse=dither=bayer:bayer_scale=4";
    static const char palette_for_each[] = "split[a][b];[a]palettegen=stats_mode=single[p];"
                                           "[b][p]paletteuse=dither=bayer:bayer_scale=4:new=1";
    const uint64_t bytes =
        (uint64_t)desc->width * desc->height * BYTES_PER_PIXEL * desc->frame_count;
    add_option(arguments, "-vf",
               bytes <= MOST_BYTES_FOR_ONE_PALETTE ? one_palette : palette_for_each);
    add_option(arguments, "-f", "gif");
}

/* What every player takes has sides that are even, and says how its colours are meant. */
static void add_mp4_options(Arguments *arguments)
{
    add_option(arguments, "-vf",
               "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709:flags=accurate_rnd+bicubic,"
               "setsar=1,format=yuv420p");
    add_option(arguments, "-colorspace", "bt709");
    add_option(arguments, "-color_primaries", "bt709");
    add_option(arguments, "-color_trc", "iec61966-2-1");
    add_option(arguments, "-crf", "18");
    add_option(arguments, "-movflags", "+faststart");
    add_option(arguments, "-f", "mp4");
}

static Arguments list_arguments(Arena *arena, const VideoDesc *desc)
{
    Arguments arguments = {0};
    ARRAY_PUSH(arguments, "ffmpeg");
    ARRAY_PUSH(arguments, "-y");
    add_option(&arguments, "-loglevel", "error");
    add_option(&arguments, "-f", "rawvideo");
    add_option(&arguments, "-pixel_format", "rgba");
    add_option(&arguments, "-video_size", arena_format(arena, "%ux%u", desc->width, desc->height));
    add_option(&arguments, "-framerate",
               arena_copy_string(arena, number_text((float)desc->fps).digits));
    add_option(&arguments, "-i", "pipe:0");
    if (path_is_gif(desc->path)) {
        add_gif_options(&arguments, desc);
    } else {
        add_mp4_options(&arguments);
    }
    /* With this before it, no name is taken for an option or for an address. */
    ARRAY_PUSH(arguments, arena_format(arena, "file:%s", desc->unfinished_path));
    ARRAY_PUSH(arguments, NULL);
    return arguments;
}

bool video_begin(Video *video, const VideoDesc *desc, Error *error)
{
    if (!system_write_file(desc->unfinished_path, "", 0, WRITE_OUTPUT, error)) {
        return false;
    }
    Arena arena = {0};
    const Arguments arguments = list_arguments(&arena, desc);
    *video = (Video){.desc = *desc, .ffmpeg = system_open_pipe(arguments.items, error)};
    free(arguments.items);
    arena_release(&arena);
    if (!video->ffmpeg) {
        system_remove_file(desc->unfinished_path);
        return FAIL(error, FAULT_MACHINE, "a video needs ffmpeg (" INSTALL_COMMAND "); %s",
                    error->message);
    }
    return true;
}

static bool blame_ffmpeg(const Video *video, Error *error)
{
    return FAIL(error, FAULT_MACHINE, "ffmpeg failed to make %s", video->desc.path);
}

bool video_add_frame(Video *video, const Picture *picture, Error *error)
{
    const size_t size = (size_t)picture->width * picture->height * BYTES_PER_PIXEL;
    return system_write_pipe(video->ffmpeg, picture->pixels, size) || blame_ffmpeg(video, error);
}

bool video_finish(Video *video, Error *error)
{
    const VideoDesc *desc = &video->desc;
    Text bytes = {0};
    const bool ok = (system_close_pipe(video->ffmpeg) || blame_ffmpeg(video, error)) &&
                    file_read(desc->unfinished_path, LARGEST_VIDEO_MIB, &bytes, error) &&
                    system_write_file(desc->path, bytes.data, bytes.size, WRITE_OUTPUT, error);
    text_release(&bytes);
    system_remove_file(desc->unfinished_path);
    return ok;
}

void video_abandon(Video *video)
{
    system_close_pipe(video->ffmpeg);
    system_remove_file(video->desc.unfinished_path);
}
