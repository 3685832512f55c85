// The samplers that are always bound. All filter linearly.
#pragma once

SamplerState linear_repeat : register(s8, space1);
SamplerState linear_clamp : register(s9, space1);
