// Stands for a user's shader, so that the built-in code around one is compiled too.
void surface(SurfaceInput i, inout Surface s) {}
void deform(DeformInput i, inout Vertex v) {}
void post(PostInput i, inout float3 color) {}
