/* Who may use the HTTP port. */
#pragma once

#include "server/show/show.h"
#include "server/web/request.h"

enum { TOKEN_DIGITS = 32 };

struct access {
    char token[TOKEN_DIGITS + 1]; /* empty while only this machine can connect */
    char host_name[256];
};

/* With `needs_token`, reads the user's token, or makes and keeps one. */
void access_init(struct access *access, bool needs_token);

/* Returns 0, or the status to refuse it with. A host that the show lists needs no token for OSCQuery. */
unsigned access_judge(const struct access *access, const struct show *show, const struct request *request,
                      bool is_oscquery, const char **why);

/* Logs the console's address, as a link for each of this machine's addresses. */
void access_announce(const struct access *access, struct optional_host bound, uint16_t port);
