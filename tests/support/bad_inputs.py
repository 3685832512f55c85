"""Files that the importer or the shader compiler crashes on, or never finishes."""
from support.model_files import collada
from support.scenes import surface_shader

# Each has its macro's name at line 2, column 9.
GROWING_MACRO = surface_shader("s.emissive = glow;",
                               "static float glow = 0.1;\n#define glow (glow * 2)\n")
ENDLESS_MACRO = surface_shader("s.emissive = max(0.1, 0.2);",
                               "// The larger.\n#define max(a, b) max((a), (b))\n")

SELF_HOLDING_COLLADA = collada(inside_node='<instance_node url="#part"/>')
MEMORY_EATING_COLLADA = collada(corners="0.0 1 2")
