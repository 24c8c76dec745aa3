#include "server/driver/listen_flags.h"

void listen_flags_init(struct listen_flags *flags)
{
    int *ports = flags->ports;
    *flags = (struct listen_flags){
        .ports = {-1, -1, -1, -1},
        .table =
            {
                {"osc-port", "PORT", "OSC from trackers, UDP and TCP (3333); 0 picks a free port",
                 .integer = &ports[0], .max = 65535},
                {"xml-port", "PORT", "XML from trackers, UDP and TCP (3334)", .integer = &ports[1],
                 .max = 65535},
                {"stream-port", "PORT", "frames to renderers (3335)", .integer = &ports[2], .max = 65535},
                {"http-port", "PORT", "the console and the status (3336)", .integer = &ports[3],
                 .max = 65535},
                {"bind", "ADDRESS", "listen here as well as on loopback; 0.0.0.0 lets every machine in",
                 .text = &flags->bind},
            },
    };
}

struct show_listen listen_flags_apply(const struct listen_flags *flags, const struct show *show,
                                      const char *command)
{
    struct show_listen listen = show->listen;
    int *ports[LISTEN_PORT_FLAGS] = {&listen.osc_port, &listen.xml_port, &listen.stream_port,
                                     &listen.http_port};
    for (size_t i = 0; i < LISTEN_PORT_FLAGS; i++)
        if (flags->ports[i] >= 0)
            *ports[i] = flags->ports[i];
    if (flags->bind && !host_parse(flags->bind, &listen.address.host))
        options_refuse(command, "--bind takes an IPv4 or IPv6 address, not \"%s\"", flags->bind);
    listen.address.is_set |= flags->bind != NULL;
    return listen;
}
