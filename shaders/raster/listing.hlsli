// What culling and sorting share: each turns the stage's instances into a list, and into the
// arguments that draw it.
#pragma once
#include "shared/batch.h"
#include "shared/cull.h"
#include "shared/entity.h"
#include "shared/slots.h"

Buffer<uint> instance_words : DIORAMA_REGISTER(t, SLOT_INPUT);
Buffer<uint4> command_rows : DIORAMA_REGISTER(t, SLOT_COMMANDS);
RWBuffer<uint> listed_words : DIORAMA_REGISTER(u, WRITABLE_LISTED);
RWBuffer<uint> arguments : DIORAMA_REGISTER(u, WRITABLE_ARGUMENTS);
RWBuffer<uint> tally : DIORAMA_REGISTER(u, WRITABLE_TALLY);

Instance load_instance(uint index)
{
    uint at = INSTANCE_WORDS * index;
    Instance instance = {instance_words[at], instance_words[at + 1], instance_words[at + 2]};
    return instance;
}

void list_instance(uint slot, Instance instance)
{
    uint at = INSTANCE_WORDS * slot;
    listed_words[at] = instance.entity;
    listed_words[at + 1] = instance.part;
    listed_words[at + 2] = instance.batch;
}

CommandRow load_command(uint index)
{
    uint at = COMMAND_ROWS * index;
    CommandRow command = {command_rows[at], command_rows[at + 1]};
    return command;
}

// To draw the listed instances from `first_slot` up to `end_slot`.
void write_arguments(uint index, CommandRow command, uint first_slot, uint end_slot)
{
    uint at = DRAW_ARGUMENT_WORDS * index;
    arguments[at] = command.index_count;
    arguments[at + 1] = end_slot - first_slot;
    arguments[at + 2] = command.first_index;
    arguments[at + 3] = command.first_vertex;
    arguments[at + 4] = first_slot;
}

// `account` is one of the TALLY_ ones.
void add_to_tally(uint account, CommandRow command, uint instance_count)
{
    if (instance_count != 0) {
        uint at = account * TALLY_WORDS;
        uint triangles = command.has_faces != 0 ? command.index_count / 3 : 0;
        InterlockedAdd(tally[at], instance_count);
        InterlockedAdd(tally[at + 1], instance_count * (triangles % TALLY_BUNDLE));
        InterlockedAdd(tally[at + 2], instance_count * (triangles / TALLY_BUNDLE));
    }
}
