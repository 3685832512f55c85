// For a compute shader with a thread for each of many things.
#pragma once
#include "shared/entity.h"
#include "shared/slots.h"

ConstantBuffer<ThreadConstants> threads : DIORAMA_REGISTER(b, CONSTANTS_PASS);

uint thread_index(uint3 id)
{
    return id.y * THREADS_ACROSS + id.x;
}
