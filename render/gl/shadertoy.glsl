// Shadertoy's names for the same things.
uniform vec4 iMouse;
uniform vec3 iChannelResolution[4];

#define iResolution vec3(RENDERSIZE, 1.0)
#define iTime TIME
#define iGlobalTime TIME
#define iTimeDelta TIMEDELTA
#define iFrame FRAMEINDEX
#define iFrameRate 60.0
#define iSampleRate 44100.0
#define iDate (DATE - vec4(0.0, 1.0, 0.0, 0.0))
#define iChannelTime float[4](TIME, TIME, TIME, TIME)
#define HW_PERFORMANCE 1
