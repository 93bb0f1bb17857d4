// One instance is one quad: see `Quad` in src/render/quad.rs. The renderer puts the version first, and
// defines LCD, SCALING and IMAGES as 0 or 1.

// The reciprocals of the window's width and height, and of the source steps across the atlas and an image layer.
uniform vec4 scales;

layout(location = 0) in vec4 place;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 kind;

out vec2 texel;
flat out vec4 tint;
#if LCD || SCALING || IMAGES
out vec2 uv;
flat out vec3 how;
#endif

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 position = mix(place.xy, place.zw, corner) * scales.xy;
    vec2 steps = mix(source.xy, source.zw, corner);
    gl_Position = vec4(position.x * 2.0 - 1.0, 1.0 - position.y * 2.0, 0.0, 1.0);
    texel = steps / 4.0;
    tint = color;
#if LCD || SCALING || IMAGES
    uv = steps * (kind.x == 3.0 ? scales.w : scales.z);
    how = kind.xyz;
#endif
}
