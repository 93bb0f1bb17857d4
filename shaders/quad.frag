// Everything is a premultiplied texel times a premultiplied colour. Ordinary frames need nothing more.

precision highp float;
precision highp int;

const float COVERAGE = 0.0, COLOR = 1.0, DISTANCE = 2.0, IMAGE = 3.0;

uniform highp sampler2D atlas;
#if IMAGES
uniform highp sampler2DArray images;
#endif

in vec2 texel;
flat in vec4 tint;
#if LCD || SCALING || IMAGES
in vec2 uv;
// The kind, then its fields.
flat in vec3 how;
#endif

#if LCD
layout(location = 0, index = 0) out vec4 color;
// How much of each channel below is covered.
layout(location = 0, index = 1) out vec4 cover;
#else
layout(location = 0) out vec4 color;
#endif

void main() {
    vec4 ink = texelFetch(atlas, ivec2(texel), 0);
#if SCALING
    if (how.x == COLOR || how.x == DISTANCE) {
        ink = textureLod(atlas, uv, 0.0);
    }
    if (how.x == DISTANCE) {
        float pixels_inside = (ink.a - how.y / 255.0) * how.z / 2.0;
        ink = vec4(clamp(pixels_inside + 0.5, 0.0, 1.0));
    }
#endif
#if IMAGES
    if (how.x == IMAGE) {
        ink = textureLod(images, vec3(uv, how.y), 0.0);
    }
#endif
    color = ink * tint;
#if LCD
    cover = (how.x == COVERAGE ? ink : ink.aaaa) * tint.a;
#endif
}
