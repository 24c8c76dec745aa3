/* What a projector answers, or what a sensor says of itself, as the first byte chooses. */
#include "server/daemon/sensors.h"
#include "server/outputs/pjlink.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>
#include <unistd.h>

static void be_a_projector(struct reader answers, bool wants_on)
{
    int ends[2];
    struct pjlink_state state = {PJLINK_UNKNOWN};
    int status = socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends);
    assert(status == 0);
    send(ends[1], answers.at, answers.left, 0);
    shutdown(ends[1], SHUT_WR);
    pjlink_talk(ends[0], fuzz_file("secret", strlen("secret")), wants_on, &state);
    assert(state.power <= PJLINK_UNKNOWN && state.lamp_count <= PJLINK_MAX_LAMPS);
    assert(state.power != PJLINK_UNKNOWN || state.problem.text[0]);
    for (size_t i = 0; i < PJLINK_PARTS; i++)
        assert(state.troubles[i] >= 0 && state.troubles[i] <= 2);
    close(ends[0]);
    close(ends[1]);
}

static void be_a_sensor(struct reader message)
{
    struct sensor_post post = {0};
    struct sensors all = {.posts = {&post}, .count = 1};
    uint8_t *copy = fuzz_exact_copy(message.at, message.left);
    sensors_hear(&all,
                 &(struct input){INPUT_PACKET, .packet = {PACKET_OSC, {HOST_LOOPBACK}, copy, message.left}});
    for (size_t i = 0; i < post.point_count; i++)
        assert(isfinite(post.points[i].x + post.points[i].y + post.rate_hz));
    packet_free(&all.packet);
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct reader in = reader_over(data, size);
    int choice = reader_u8(&in) % 3;
    if (choice == 2)
        be_a_sensor(in);
    else
        be_a_projector(in, choice);
    return 0;
}
