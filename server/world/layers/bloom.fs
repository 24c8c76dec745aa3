/*{
    "INPUTS": [
        {"NAME": "strength", "TYPE": "float"},
        {"NAME": "reach", "TYPE": "float"},
        {"NAME": "threshold", "TYPE": "float"},
        {"NAME": "exposure", "TYPE": "float"},
        {"NAME": "inputImage", "TYPE": "image"}
    ],
    "PASSES": [
        {"TARGET": "down1", "WIDTH": "ceil($WIDTH/2)", "HEIGHT": "ceil($HEIGHT/2)"},
        {"TARGET": "down2", "WIDTH": "ceil($WIDTH/4)", "HEIGHT": "ceil($HEIGHT/4)"},
        {"TARGET": "down3", "WIDTH": "ceil($WIDTH/8)", "HEIGHT": "ceil($HEIGHT/8)"},
        {"TARGET": "down4", "WIDTH": "ceil($WIDTH/16)", "HEIGHT": "ceil($HEIGHT/16)"},
        {"TARGET": "down5", "WIDTH": "ceil($WIDTH/32)", "HEIGHT": "ceil($HEIGHT/32)"},
        {"TARGET": "down6", "WIDTH": "ceil($WIDTH/64)", "HEIGHT": "ceil($HEIGHT/64)"},
        {"TARGET": "down7", "WIDTH": "ceil($WIDTH/128)", "HEIGHT": "ceil($HEIGHT/128)"},
        {"TARGET": "up6", "WIDTH": "ceil($WIDTH/64)", "HEIGHT": "ceil($HEIGHT/64)"},
        {"TARGET": "up5", "WIDTH": "ceil($WIDTH/32)", "HEIGHT": "ceil($HEIGHT/32)"},
        {"TARGET": "up4", "WIDTH": "ceil($WIDTH/16)", "HEIGHT": "ceil($HEIGHT/16)"},
        {"TARGET": "up3", "WIDTH": "ceil($WIDTH/8)", "HEIGHT": "ceil($HEIGHT/8)"},
        {"TARGET": "up2", "WIDTH": "ceil($WIDTH/4)", "HEIGHT": "ceil($HEIGHT/4)"},
        {}
    ]
}*/

// The bright light is halved in size seven times, and then mixed back up: a blur with a core and a long skirt.
// Its alpha carries how bright everything is round about, whether it spills or not.

float peak(vec3 light) {
    return max(light.r, max(light.g, light.b));
}

vec4 at(sampler2D image, float across, float down) {
    return IMG_NORM_PIXEL(image, isf_FragNormCoord + vec2(across, down) / RENDERSIZE);
}

vec4 softened(sampler2D image, float step) {
    return (at(image, -step, -step) + at(image, step, -step) + at(image, -step, step) + at(image, step, step)) / 4.0;
}

vec4 halved(sampler2D image) {
    return mix(softened(image, 0.6), at(image, 0.0, 0.0), 0.2);
}

vec4 widened(sampler2D fine, sampler2D coarse) {
    return mix(at(fine, 0.0, 0.0), softened(coarse, 1.0), 0.25 + 0.6 * reach);
}

// What spills is compressed first, or one pile of particles would flood the room.
vec4 spill() {
    vec3 light = exposure * softened(inputImage, 0.3).rgb;
    float level = peak(light);
    float excess = max(level - threshold, 0.0);
    return vec4(light * excess / (max(level, 1e-4) * (1.0 + 0.5 * excess)), level);
}

// Straight up to the knee, and then ever flatter. The hue is kept until the very top, where it pales as a flame does.
vec3 rolledOff(vec3 light) {
    const float KNEE = 0.7;
    float level = peak(light);
    if (level <= KNEE) return light;
    float over = (level - KNEE) / (1.0 - KNEE);
    float rolled = KNEE + (1.0 - KNEE) * (1.0 - exp(-over));
    return mix(light * rolled / level, vec3(rolled), 1.0 - 1.0 / (1.0 + 0.02 * over * over));
}

// Where light has piled up past white, the exposure is turned down, as an eye's is, and the grain comes back.
vec3 developed() {
    vec4 around = softened(up2, 1.5);
    float adaptation = pow(1.0 + pow(1.4 * around.a, 4.0), -0.23);
    return rolledOff(exposure * adaptation * at(inputImage, 0.0, 0.0).rgb + strength * sqrt(adaptation) * around.rgb);
}

void main() {
    if (PASSINDEX == 0) gl_FragColor = spill();
    else if (PASSINDEX == 1) gl_FragColor = halved(down1);
    else if (PASSINDEX == 2) gl_FragColor = halved(down2);
    else if (PASSINDEX == 3) gl_FragColor = halved(down3);
    else if (PASSINDEX == 4) gl_FragColor = halved(down4);
    else if (PASSINDEX == 5) gl_FragColor = halved(down5);
    else if (PASSINDEX == 6) gl_FragColor = halved(down6);
    else if (PASSINDEX == 7) gl_FragColor = widened(down6, down7);
    else if (PASSINDEX == 8) gl_FragColor = widened(down5, up6);
    else if (PASSINDEX == 9) gl_FragColor = widened(down4, up5);
    else if (PASSINDEX == 10) gl_FragColor = widened(down3, up4);
    else if (PASSINDEX == 11) gl_FragColor = widened(down2, up3);
    else gl_FragColor = vec4(developed(), 1.0);
}
