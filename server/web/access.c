#include "server/web/access.h"

#include "proto/os/file.h"
#include "proto/os/log.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#include <uv.h>

static void find_token(char token[TOKEN_DIGITS + 1])
{
    struct buffer path = state_path("token");
    struct buffer folder = state_path("");
    struct buffer text = {0};
    struct error error;
    if (!file_read(buffer_text(&path), 4096, &text, &error) ||
        strspn(buffer_text(&text), "0123456789abcdef") < TOKEN_DIGITS) {
        uint8_t random[TOKEN_DIGITS / 2];
        if (uv_random(NULL, NULL, random, sizeof random, 0, NULL) != 0)
            abort();
        text.size = 0;
        for (size_t i = 0; i < sizeof random; i++)
            buffer_printf(&text, "%02x", random[i]);
        buffer_u8(&text, '\n');
        if (!folder_make(buffer_text(&folder), 0777, &error) ||
            !file_replace(buffer_text(&path), text.data, text.size, 0600, &error))
            log_warning("the token will change at the next start: %s", error.text);
    }
    memcpy(token, text.data, TOKEN_DIGITS);
    buffer_free(&path);
    buffer_free(&folder);
    buffer_free(&text);
}

void access_init(struct access *access, bool needs_token)
{
    *access = (struct access){0};
    gethostname(access->host_name, sizeof access->host_name - 1);
    if (needs_token)
        find_token(access->token);
}

/* Takes the same time wherever they differ. */
static bool has_token(const struct access *access, const struct request *request)
{
    unsigned difference = !access->token[0] || strlen(request->token) != TOKEN_DIGITS;
    for (size_t i = 0; i < TOKEN_DIGITS; i++)
        difference |= (unsigned)(access->token[i] ^ request->token[i]);
    return difference == 0;
}

/* A page that has pointed its own name at this machine still sends that name. */
static bool names_this_machine(const struct access *access, const char *header)
{
    struct endpoint endpoint = {""};
    struct host host;
    size_t length = strlen(access->host_name);
    return endpoint_parse(header, &endpoint) &&
           (host_parse(endpoint.host, &host) ||
            (strncasecmp(endpoint.host, access->host_name, length) == 0 &&
             (!endpoint.host[length] || strcasecmp(endpoint.host + length, ".local") == 0)));
}

unsigned access_judge(const struct access *access, const struct show *show, const struct request *request,
                      bool is_oscquery, const char **why)
{
    const char *scheme_end = strstr(request->origin, "://");
    *why = "This request comes from another site's page.";
    if (request->origin[0] && !(scheme_end && strcasecmp(scheme_end + strlen("://"), request->host) == 0))
        return 403;
    if (has_token(access, request))
        return 0;
    *why = "From another machine this needs the token. The daemon's log has a link with it.";
    if (!(is_oscquery ? show_allows(show, request->from.host) : host_is_loopback(request->from.host)))
        return 401;
    *why = "The Host header is neither this machine's name nor an address.";
    return !request->host[0] || names_this_machine(access, request->host) ? 0 : 403;
}

static void announce(const struct access *access, struct address address)
{
    log_info("the console is at http://%s/console/%s%s", address_to_text(address).text,
             access->token[0] ? "?token=" : "", access->token);
}

void access_announce(const struct access *access, struct optional_host bound, uint16_t port)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    bool has_said = false;
    bool is_everywhere = bound.is_set && host_is_any(bound.host);
    if (is_everywhere)
        uv_interface_addresses(&interfaces, &count);
    for (int i = 0; i < count; i++) {
        if (!interfaces[i].is_internal && interfaces[i].address.address4.sin_family == AF_INET) {
            announce(access,
                     (struct address){host_from_ipv4(&interfaces[i].address.address4.sin_addr), port});
            has_said = true;
        }
    }
    uv_free_interface_addresses(interfaces, count);
    if (!has_said)
        announce(access, (struct address){bound.is_set && !is_everywhere ? bound.host : HOST_LOOPBACK, port});
}
