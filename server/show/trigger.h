/* The names of the triggers that rules and scripts wait for. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

struct show;

/* For a script, as it is read. An empty name stands for any. */
void show_declare_trigger(struct show *show, const char *name);
/* Those that scripts and rules wait for, each once and with its NUL. The caller frees it. */
struct buffer show_triggers(const struct show *show);
bool show_has_trigger(const struct show *show, const char *name, struct error *error);
/* The OSC message that pulls one. The caller frees it. */
struct buffer trigger_packet(const char *name);
