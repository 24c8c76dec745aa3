/* Requests to the console and to OSCQuery. */
#include "tests/fuzz/seeds/seeds.h"

/* Each request comes after a subscription, and before a look at what it did. */
void seed_web(void)
{
    static const struct {
        uint8_t flags;
        const char *path, *query, *body;
    } requests[] = {
        {0, "/", "HOST_INFO", ""},
        {0, "/scoot/scenes/a/flinch/force", "VALUE", ""},
        {0, "/scoot/zones/door/", "", ""},
        {0, "/metrics", "", ""},
        {0, "/api/view", "", ""},
        {0, "/api/history", "", ""},
        {FUZZ_WEB_HTML, "/console/main.js", "", ""},
        {FUZZ_WEB_HTML | FUZZ_WEB_LINK | FUZZ_WEB_REMOTE, "/console/", "", ""},
        {0, "/api/report.csv", "", ""},
        {0, "/api/picture", "1", ""},
        {0, "/api/image", "0000000000000001", ""},
        {FUZZ_WEB_POST, "/api/learn", "", "{\"number\": 1}"},
        {FUZZ_WEB_POST, "/api/undo", "", ""},
        {FUZZ_WEB_POST, "/api/save", "", ""},
        {FUZZ_WEB_POST, "/api/revert", "", ""},
        {FUZZ_WEB_POST, "/api/control", "", "{\"/scoot/nodes/merge\": 99, \"/scoot/pointer\": [0.5, 0.5]}"},
        {FUZZ_WEB_POST, "/api/control", "", "{\"/scoot/scene\": \"b\", \"/scoot/target\": [5, 5]}"},
        {FUZZ_WEB_POST | FUZZ_WEB_REMOTE, "/api/control", "",
         "{\"/scoot/add\": [\"/scoot/zones\", \"name\", \"z\", \"points\", \"0,0 9,0 9,9\"]}"},
        {FUZZ_WEB_POST, "/api/fit", "",
         "[{\"from\": [0, 0], \"to\": [0, 0]}, {\"from\": [1, 0], \"to\": [9, 1]},"
         " {\"from\": [1, 1], \"to\": [8, 7]}, {\"from\": [0, 1], \"to\": [1, 9]}]"},
        {FUZZ_WEB_SOCKET, "/", "", "{\"COMMAND\": \"IGNORE\", \"DATA\": \"/scoot/nodes/merge\"}"},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        struct buffer bytes = {0};
        buffer_u8(&bytes, FUZZ_WEB_SOCKET);
        buffer_printf(&bytes,
                      "/\n\n\n\n\n{\"COMMAND\": \"LISTEN\", \"DATA\": \"/scoot/nodes/merge\"}" FUZZ_DIVIDER);
        buffer_u8(&bytes, requests[i].flags);
        buffer_printf(&bytes, "%s\n%s\ngallery:80\nhttp://gallery:80\n%s\n%s" FUZZ_DIVIDER, requests[i].path,
                      requests[i].query, requests[i].flags & FUZZ_WEB_REMOTE ? FUZZ_TOKEN : "",
                      requests[i].body);
        buffer_u8(&bytes, 0);
        buffer_printf(&bytes, i % 2 ? "/api/status" : "/scoot/scenes");
        save("web", &bytes);
    }
}
