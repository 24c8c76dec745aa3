/* How a display is asked for, in a show and on a command line: by its number from 0; by its connector, such
 * as HDMI-2; or by its place on the desktop, such as +1920+0. */
#pragma once

#include <stdbool.h>

enum { MAX_DISPLAY_NUMBER = 255, DISPLAY_NAME_BYTES = 48, NOT_A_NUMBER = -1 };

#define DISPLAY_NAME_FORMS "a number from 0 to 255, a connector such as HDMI-2, or a place such as +1920+0"

bool display_name_is_valid(const char *name);
/* NOT_A_NUMBER for a connector or a place. */
int display_name_to_number(const char *name);
