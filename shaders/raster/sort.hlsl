// Sorts a crowd of blended instances from the farthest to the nearest, by the centre of their mesh.
// Ties go by entity. If the instances do not come in that order, a first round sorts them by it.
//
//   keys      makes an item of each instance, whose key falls with its depth.
//   digits    marks each item with one digit of its key, for partition.hlsli.
//   move      puts the items in the order of that digit. The lowest digit goes first.
//   gather    lists the instances in the items' order.
//   commands  cuts that list into the pieces that src/frame/crowd.c asks for.
#include "raster/footprint.hlsli"
#include "raster/listing.hlsli"
#include "raster/partition.hlsli"
#include "shared/sort.h"

ConstantBuffer<SortConstants> sorting : DIORAMA_REGISTER(b, CONSTANTS_PASS);
Buffer<uint> items : DIORAMA_REGISTER(t, SLOT_SECOND_INPUT);
Buffer<uint4> piece_rows : DIORAMA_REGISTER(t, SLOT_THIRD_INPUT);
RWBuffer<uint> new_items : DIORAMA_REGISTER(u, WRITABLE_SORTED);

static const uint SIGN_BIT = 0x80000000u;
static const uint OUT_OF_VIEW = 0xffffffffu; // It goes last, and is not drawn.

// The bits of a negative float rise as it falls. Those of a positive one are turned over to match.
uint key_of_depth(float depth)
{
    uint bits = any(is_nan(depth)) || depth == 0 ? 0 : asuint(depth);
    return bits < SIGN_BIT ? SIGN_BIT - 1 - bits : bits;
}

uint key_at(uint position)
{
    return items[SORT_ITEM_WORDS * position];
}

uint place_in_crowd(uint position)
{
    return items[SORT_ITEM_WORDS * position + 1];
}

Instance instance_at(uint position)
{
    return load_instance(sorting.first_instance + place_in_crowd(position));
}

void store_item(uint position, uint key, uint place_in_crowd)
{
    new_items[SORT_ITEM_WORDS * position] = key;
    new_items[SORT_ITEM_WORDS * position + 1] = place_in_crowd;
}

uint key_of_instance(Instance instance)
{
    BatchRow batch = load_batch_of(instance);
    Transform t = place(instance).transform;
    float depth = dot(apply(t, float4(batch.box_center, 1)), view.forward);
    bool can_cull = sorting.culls != 0 && (batch.flags & BATCH_IS_BOUNDED) != 0;
    bool is_culled = can_cull && !is_in_view(find_footprint(batch, t));
    return is_culled ? OUT_OF_VIEW : key_of_depth(depth);
}

[numthreads(SORT_GROUP, 1, 1)]
void keys_main(uint3 id : SV_DispatchThreadID)
{
    if (id.x < sorting.instance_count) {
        uint in_crowd = sorting.has_items != 0 ? place_in_crowd(id.x) : id.x;
        Instance instance = load_instance(sorting.first_instance + in_crowd);
        uint key = sorting.key_kind == KEYS_OF_DEPTH ? key_of_instance(instance) : instance.entity;
        store_item(id.x, key, in_crowd);
    }
}

uint digit_of(uint key)
{
    return (key >> sorting.shift) % PARTITION_DIGITS;
}

[numthreads(PARTITION_MARK_GROUP, 1, 1)]
void digits_main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID,
                 uint thread : SV_GroupIndex)
{
    group_marks[thread] = id.x < sorting.instance_count ? KEPT | digit_of(key_at(id.x)) : 0;
    GroupMemoryBarrierWithGroupSync();

    uint word;
    [branch] if (find_word_to_pack(group.x, thread, word)) {
        store_marks(word, pack_marks(thread));
    }
}

[numthreads(SORT_GROUP, 1, 1)]
void move_main(uint3 id : SV_DispatchThreadID)
{
    if (id.x < sorting.instance_count) {
        uint key = key_at(id.x);
        store_item(rank_at(digit_of(key), id.x), key, place_in_crowd(id.x));
    }
}

[numthreads(SORT_GROUP, 1, 1)]
void gather_main(uint3 id : SV_DispatchThreadID)
{
    if (id.x < sorting.instance_count) {
        list_instance(id.x, instance_at(id.x));
    }
}

CrowdPiece load_piece(uint index)
{
    uint4 row = piece_rows[index];
    CrowdPiece piece = {asfloat(row.x), row.yzw};
    return piece;
}

// By halving.
uint end_of_piece(uint index)
{
    CrowdPiece piece = load_piece(index);
    uint end_key = key_of_depth(piece.end_depth);
    uint low = 0;
    uint high = sorting.instance_count;
    [loop] while (low < high) {
        uint middle = (low + high) / 2;
        uint key = key_at(middle);
        bool is_before =
            key == end_key ? instance_at(middle).entity < piece.end_entity : key < end_key;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

[numthreads(SORT_GROUP, 1, 1)]
void commands_main(uint3 id : SV_DispatchThreadID)
{
    uint piece = id.x;
    if (piece < sorting.piece_count) {
        uint first_slot = piece > 0 ? end_of_piece(max(piece, 1) - 1) : 0;
        uint end_slot = end_of_piece(piece);
        CommandRow command = load_command(sorting.first_command + load_piece(piece).level);
        write_arguments(piece, command, first_slot, end_slot);
        add_to_tally(TALLY_PICTURE, command, end_slot - first_slot);
        add_to_tally(TALLY_DEPTH, command, (end_slot - first_slot) * sorting.extra_draws);
    }
}
