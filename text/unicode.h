/* SPDX-License-Identifier: MIT */
/* The character properties that layout needs. */
#ifndef TEXT_UNICODE_H
#define TEXT_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <hb.h>

#define JOINER	       0x200d
#define TEXT_SELECTOR  0xfe0e
#define EMOJI_SELECTOR 0xfe0f
#define ELLIPSIS       0x2026

hb_script_t script_of(uint32_t code);

/* Whether `code` belongs with the character before it: an accent, a vowel sign or a joiner. */
bool extends_cluster(uint32_t code);

/* A skin tone colours the emoji before it, so it means nothing in one colour. */
bool is_skin_tone(uint32_t code);

/* Whether a character with its marks is an emoji that is meant to be in colour. */
bool wants_color(const uint32_t *codes, size_t count);

/* Returns false where a cut would separate a letter from its marks or its conjunct. */
bool may_cut_between(uint32_t before, uint32_t after);

bool is_space(uint32_t code);

/* Whether `code` is invisible, or a space that HarfBuzz can synthesise. */
bool needs_no_glyph(uint32_t code);

/* Whether `code` is white space at which a line may end. */
bool is_breaking_space(uint32_t code);

/*
 * Returns, by UAX #14, whether a line may start at each of `count` > 0 characters, or NULL if out
 * of memory. The caller frees the array.
 */
bool *find_line_breaks(const uint32_t *codes, size_t count);

#endif
