// The samplers that are always bound. All filter linearly.
#pragma once

// This file comes ahead of a user's code, so it defines no macro and spells its registers out.
SamplerState linear_repeat : register(s8, space1);
SamplerState linear_clamp : register(s9, space1);
