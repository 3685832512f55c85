// Picks one of many lights, about as often as it matters to a point. After Conty Estevez and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018.
#pragma once
#include "trace/world.hlsli"

Buffer<uint4> light_node_rows : DIORAMA_REGISTER(t, SLOT_LIGHT_NODES);

LightNode load_light_node(uint index)
{
    uint at = LIGHT_NODE_ROWS * index;
    uint4 last = light_node_rows[at + 4];
    // The rows' components fill the struct's members in order.
    LightNode node = {asfloat(light_node_rows[at]), asfloat(light_node_rows[at + 1]),
                      asfloat(light_node_rows[at + 2]), asfloat(light_node_rows[at + 3]),
                      asfloat(last.xy), last.zw};
    return node;
}

// It is 0 only if none of them can light the point. With no normal, those behind count too.
float cluster_worth(LightCluster cluster, float3 at, float3 normal)
{
    float3 middle = (cluster.low + cluster.high) / 2 - at;
    float3 half_size = (cluster.high - cluster.low) / 2;
    float nearest = length(max(abs(middle) - half_size, 0));
    float highest = dot(middle, normal) + dot(half_size, abs(normal));
    float distance2 = max(max(dot(middle, middle), dot(half_size, half_size)), 0.01);
    float facing = any(normal != 0) ? saturate(highest * rsqrt(distance2)) : 1;
    return nearest < cluster.range ? cluster.power * facing / distance2 : 0;
}

// Goes down from `child`, and multiplies `chance` by that of the light that it returns.
uint pick_light(uint child, float3 at, float3 normal, float u, inout float chance)
{
    [loop] while (!is_leaf(child) && chance > 0) {
        LightNode node = load_light_node(child);
        float first = cluster_worth(node.first, at, normal) + node.sun_powers.x;
        float second = cluster_worth(node.second, at, normal) + node.sun_powers.y;
        float of_first = first / (first + second);
        bool takes_first = u < of_first;
        float taken = takes_first ? of_first : 1 - of_first;
        u = min((takes_first ? u : u - of_first) / taken, BELOW_ONE);
        chance *= first + second > 0 ? taken : 0;
        child = takes_first ? node.children.x : node.children.y;
    }
    return leaf_first(child);
}
