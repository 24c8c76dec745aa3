/* The rate of rounds that a log's title or comment gives in words. */
#pragma once

/* Reads "framerate: 25", "Camera 1 fps = 25" or "Hall 2, 25 fps, 2015". 0 if the line gives none. */
double round_rate_in(const char *line);
