// Everything is a premultiplied texel times a premultiplied colour. Ordinary frames need nothing more.

precision highp float;
precision highp int;

const float COVERAGE = 0.0, DISTANCE = 2.0, IMAGE = 3.0;

// Filtered if SCALING, and otherwise read at the nearest texel.
uniform highp sampler2D atlas;
#if IMAGES
uniform highp sampler2DArray images;
#endif

in vec2 uv;
in vec4 tint;
#if LCD || SCALING || IMAGES
// The kind, then its fields.
in vec3 how;
#endif

#if LCD
layout(location = 0, index = 0) out vec4 color;
// How much of each channel below is covered.
layout(location = 0, index = 1) out vec4 cover;
#else
layout(location = 0) out vec4 color;
#endif

void main() {
#if LCD || SCALING || IMAGES
    float kind = round(how.x);
#endif
#if SCALING
    vec2 texels = vec2(textureSize(atlas, 0));
    vec4 ink = texture(atlas, kind == COVERAGE ? (floor(uv * texels) + 0.5) / texels : uv);
    if (kind == DISTANCE) {
        float pixels_inside = (ink.a - how.y / 255.0) * how.z / 2.0;
        ink = vec4(clamp(pixels_inside + 0.5, 0.0, 1.0));
    }
#else
    vec4 ink = texture(atlas, uv);
#endif
#if IMAGES
    if (kind == IMAGE) {
        ink = textureLod(images, vec3(uv, how.y), 0.0);
    }
#endif
    color = ink * tint;
#if LCD
    cover = (kind == COVERAGE ? ink : ink.aaaa) * tint.a;
#endif
}
