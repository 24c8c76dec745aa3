/* What the files of fuzz_seeds share. */
#pragma once

#include "tests/fuzz/fuzz.h"
#include "tools/feed/voice.h"

/* Empties `bytes`. */
void save(const char *fuzzer, struct buffer *bytes);
void save_text(const char *fuzzer, const char *text);
void copy_files(const char *fuzzer, const char *pattern, const char *prefix);
void say_frame(struct voice *voice, int frame);

void seed_dialects(void);
void seed_maps_and_control(void);
void seed_bodies(void);
void seed_later_batches(void);
void seed_shows(void);
void seed_script_state(void);
void seed_release_1(void);
void seed_replies(void);
void seed_sensors(void);
void seed_equipment(void);
void seed_state(void);
void seed_texts(void);
void seed_web(void);
