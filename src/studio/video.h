/* Makes a GIF or an MP4 of pictures, by piping them to the user's ffmpeg. */
#ifndef STUDIO_VIDEO_H
#define STUDIO_VIDEO_H

#include "asset/picture.h"
#include "base/system.h"

typedef struct VideoDesc {
    const char *path; /* Borrowed, as is the next. */
    /* ffmpeg writes here, so that the file at `path` is replaced whole or not at all. */
    const char *unfinished_path;
    uint32_t width, height, frame_count;
    double fps;
} VideoDesc;

typedef struct Video {
    VideoDesc desc;
    Pipe *ffmpeg;
} Video;

enum { FASTEST_GIF_FPS = 50 }; /* A browser plays any faster one at 10. */

bool path_is_gif(const char *path);
bool path_is_video(const char *path);

/* After it succeeds, end the video with one of the last two. */
bool video_begin(Video *video, const VideoDesc *desc, Error *error);
bool video_add_frame(Video *video, const Picture *picture, Error *error);
bool video_finish(Video *video, Error *error);
void video_abandon(Video *video);

#endif
