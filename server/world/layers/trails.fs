/*{
    "INPUTS": [
        {"NAME": "seconds", "TYPE": "float"},
        {"NAME": "strength", "TYPE": "float"},
        {"NAME": "inputImage", "TYPE": "image"}
    ],
    "PASSES": [{"TARGET": "trail", "PERSISTENT": true}, {}]
}*/

// Down to a hundredth in the time given.
const float FADES = 4.6;

// The brighter of the two shows, so that what stands still stays exactly as it is.
void main() {
    vec3 now = IMG_THIS_PIXEL(inputImage).rgb;
    vec3 before = IMG_THIS_PIXEL(trail).rgb;
    // The small step keeps a long fade going where half floats would round it away.
    vec3 faded = before * min(exp(-FADES * TIMEDELTA / seconds), 0.999);
    gl_FragColor = vec4(PASSINDEX == 0 ? max(strength * now, faded) : max(now, before), 1.0);
}
