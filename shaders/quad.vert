// One instance is one quad: see `Quad` in src/render/quad.rs. The renderer puts the version first, and
// defines LCD, SCALING and IMAGES as 0 or 1.
//
// A quad is two separate triangles, and no output is `flat`. Only then does Mesa's software rasterizer see
// a rectangle, which it fills in little over half the time.

const float IMAGE = 3.0;
// One bit for each of the six vertices.
const int IS_RIGHT = 0x32, IS_BOTTOM = 0x2c;

// The reciprocals of the window's width and height, and of the source steps across the atlas and an image layer.
uniform vec4 scales;

layout(location = 0) in vec4 place;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 kind;

out vec2 uv;
out vec4 tint;
#if LCD || SCALING || IMAGES
out vec3 how;
#endif

void main() {
    vec2 corner = vec2((ivec2(IS_RIGHT, IS_BOTTOM) >> gl_VertexID) & 1);
    vec2 position = mix(place.xy, place.zw, corner) * scales.xy;
    gl_Position = vec4(position.x * 2.0 - 1.0, 1.0 - position.y * 2.0, 0.0, 1.0);
    uv = mix(source.xy, source.zw, corner) * (IMAGES == 1 && kind.x == IMAGE ? scales.w : scales.z);
    tint = color;
#if LCD || SCALING || IMAGES
    how = kind.xyz;
#endif
}
