/*{"DESCRIPTION": "Slow veils of light, which gather round each visitor.",
   "INPUTS": [{"NAME": "glow", "TYPE": "float", "MIN": 0, "MAX": 2, "DEFAULT": 0.5},
              {"NAME": "cool", "TYPE": "color", "DEFAULT": [0.08, 0.05, 0.45, 1]},
              {"NAME": "warm", "TYPE": "color", "DEFAULT": [1.0, 0.22, 0.55, 1]}]}*/
void main() {
    vec2 aspect = vec2(RENDERSIZE.x / RENDERSIZE.y, 1.0);
    float nearness = 0.0;
    for (int i = 0; i < scoot_count; i++) {
        vec2 away = (isf_FragNormCoord - scoot_visitors[i].xy) * aspect;
        nearness += exp(-70.0 * dot(away, away));
    }
    // A crowd shares the warmth, or the whole picture would be washed out.
    nearness *= min(5.0 / float(scoot_count + 1), 1.0);
    // Each round folds the plane a little more.
    vec2 at = 2.0 * isf_FragNormCoord * aspect;
    for (float fold = 1.0; fold < 5.0; fold++)
        at += 0.55 / fold * sin(1.4 * fold * at.yx + 0.11 * TIME * fold + 0.5 * nearness);
    float veil = pow(0.5 + 0.5 * sin(2.5 * at.y + at.x), 3.0);
    gl_FragColor = vec4(glow * (cool.rgb * veil + warm.rgb * 1.6 * nearness * nearness), 1.0);
}
