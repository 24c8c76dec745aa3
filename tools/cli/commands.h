/* The subcommands of `scoot`, a file each. Each is a main() whose argv[0] is its name. */
#pragma once

#include "proto/base/error.h"

int command_init(int argc, char **argv);
int command_get(int argc, char **argv);
int command_set(int argc, char **argv);
int command_rehearse(int argc, char **argv);
int command_run(int argc, char **argv);
int command_fake(int argc, char **argv);
int command_replay(int argc, char **argv);
int command_track(int argc, char **argv);
int command_info(int argc, char **argv);
int command_export(int argc, char **argv);
int command_sim(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_check(int argc, char **argv);
int command_reference(int argc, char **argv);
int command_report(int argc, char **argv);
int command_status(int argc, char **argv);

/* Prints the error, and returns the exit status of a job that failed. */
int command_fail(const struct error *error);

/* Parts of `scoot reference` and `scoot check`, in files of their own. */
struct show;
void reference_print_lua_page(void);
void reference_print_lua_annotations(void);
/* Returns false if one stops, and prints why. */
bool check_scripts(const struct show *show);
