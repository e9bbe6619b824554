/* SPDX-License-Identifier: MIT */
/* What layout needs to know about a character. */
#ifndef TEXT_UNICODE_H
#define TEXT_UNICODE_H

#include <stdbool.h>
#include <stdint.h>

#include <hb.h>

hb_script_t script_of(uint32_t code);

/* It belongs with the character before it: an accent, a vowel sign or a joiner. */
bool extends_cluster(uint32_t code);

/* For the emoji before it. It means nothing in one colour. */
bool is_skin_tone(uint32_t code);

/* It is invisible, or a space that HarfBuzz can make up. */
bool needs_no_glyph(uint32_t code);

/* White space that a line may end at. */
bool is_breaking_space(uint32_t code);

/* The main rules of UAX #14, for two neighbouring clusters. */
bool may_break_between(uint32_t before, uint32_t after);

#endif
