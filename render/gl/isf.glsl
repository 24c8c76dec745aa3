// What an ISF or Shadertoy shader finds declared. It comes before the artist's text, in both stages.
uniform vec2 RENDERSIZE;
uniform float TIME, TIMEDELTA;
uniform int FRAMEINDEX, PASSINDEX;
uniform vec4 DATE;
uniform int scoot_count;
uniform vec4 scoot_visitors[256];

#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit
#define texture2D isf_texture
#define texture2DLod textureLod

vec4 isf_texture(sampler2D image, vec2 at) { return texture(image, at); }
vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at) { return texture(image, at); }
vec4 IMG_PIXEL(sampler2D image, vec2 at) { return texture(image, at / IMG_SIZE(image)); }

#ifdef SCOOT_VERTEX
#define varying out
#define attribute in
uniform vec4 isf_place; // in shares of the target
out vec2 isf_FragNormCoord;

void isf_vertShaderInit() {
    isf_FragNormCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * (isf_place.xy + isf_FragNormCoord * isf_place.zw) - 1.0, 0.0, 1.0);
}
#else
#define varying in
uniform vec4 isf_pixels; // where its region starts in the target's pixels, and its size there
in vec2 isf_FragNormCoord;
out vec4 isf_color;

vec4 isf_texture(sampler2D image, vec2 at, float bias) { return texture(image, at, bias); }
vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return texture(image, isf_FragNormCoord); }
vec4 IMG_THIS_PIXEL(sampler2D image) { return texture(image, isf_FragNormCoord); }

// The shader counts in the stage's pixels, whichever part of them this screen shows and however finely.
vec4 isf_fragCoord() {
    return vec4((gl_FragCoord.xy - isf_pixels.xy) * (RENDERSIZE / isf_pixels.zw), 0.0, 1.0);
}

uniform bool isf_is_shown, isf_is_filter, isf_has_result;
uniform float isf_opacity;
uniform sampler2D isf_result;

// What is shown must be finite, or it would spread through every blur after it.
void isf_finish() {
    if (isf_has_result) isf_color = texture(isf_result, isf_fragCoord().xy / RENDERSIZE);
    if (!isf_is_shown) return;
    vec4 color = clamp(mix(isf_color, vec4(0.0), isnan(isf_color)), vec4(0.0), vec4(64.0, 64.0, 64.0, 1.0));
    isf_color = isf_is_filter ? vec4(color.rgb * color.a, isf_opacity) : vec4(color.rgb, color.a * isf_opacity);
}

#define gl_FragColor isf_color
#define gl_FragCoord isf_fragCoord()
#define main isf_main
#endif
