/* What the selection's handle does. */
#ifndef VIEWER_HANDLES_TOOL_H
#define VIEWER_HANDLES_TOOL_H

#include <stdbool.h>

typedef enum Tool { TOOL_MOVE, TOOL_ROTATE, TOOL_SCALE } Tool;

/* Zeroed moves along the world's axes. */
typedef struct ToolChoice {
    Tool tool;
    bool is_local; /* Scaling always is. */
} ToolChoice;

#endif
