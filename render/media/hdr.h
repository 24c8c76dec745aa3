/* Frames of high dynamic range, as phones film them, made fit for an ordinary display. */
#pragma once

#include "proto/base/bitmap.h"

/* HLG, or else PQ; both in BT.2020's colours. */
struct hdr *hdr_create(bool is_hlg);
void hdr_to_srgb(const struct hdr *hdr, const struct bitmap *picture);
/* Takes NULL. */
void hdr_destroy(struct hdr *hdr);
