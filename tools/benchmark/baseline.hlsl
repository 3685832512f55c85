// One sun's Phong lighting, with a transform from each draw's constants or from each instance.
cbuffer Frame : register(b0) {
    row_major float4x4 clip_from_relative;
    float3 eye;
    float time;
    float3 to_sun;
    float shininess;
    float3 ambient;
    float3 diffuse;
    float3 specular;
};

cbuffer Object : register(b1) {
    row_major float4x4 world;
};

struct Varyings {
    float4 clip : SV_Position;
    float3 relative : RELATIVE;
    float3 normal : NORMAL;
};

Varyings project(float3 position, float3 normal)
{
    Varyings v;
    v.relative = position - eye;
    v.clip = mul(clip_from_relative, float4(v.relative, 1));
    v.normal = normal;
    return v;
}

Varyings each_main(float3 position : POSITION, float3 normal : NORMAL)
{
    return project(mul(world, float4(position, 1)).xyz, mul(world, float4(normal, 0)).xyz);
}

float3 turn(float3 p, float3 s, float3 c)
{
    p = float3(c.z * p.x - s.z * p.y, s.z * p.x + c.z * p.y, p.z);
    p = float3(p.x, c.x * p.y - s.x * p.z, s.x * p.y + c.x * p.z);
    return float3(c.y * p.x + s.y * p.z, p.y, c.y * p.z - s.y * p.x);
}

Varyings instanced_main(float3 position : POSITION, float3 normal : NORMAL, float3 place : PLACE, float3 spin : SPIN)
{
    float3 angles = radians(spin * time), s = sin(angles), c = cos(angles);
    return project(place + turn(position, s, c), turn(normal, s, c));
}

float4 pixel_main(Varyings v) : SV_Target
{
    float3 N = normalize(v.normal);
    float NoL = dot(N, to_sun);
    float shine = NoL > 0 ? pow(saturate(dot(reflect(-to_sun, N), normalize(-v.relative))), shininess) : 0;
    return float4(ambient + diffuse * max(NoL, 0) + specular * shine, 1);
}
