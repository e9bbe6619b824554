/* SPDX-License-Identifier: MIT */
/*
 * librsvg 2.54 has no feDropShadow, and leaves out the shape along with its shadow. 2.60 has it,
 * and draws it wrong after another primitive.
 */
#ifndef LOADERS_CONVERTERS_SVG_SHADOW_H
#define LOADERS_CONVERTERS_SVG_SHADOW_H

#include <libxml/tree.h>

/* Turns the element into older primitives. Each shadow of a document needs its own number. */
void shadow_spell_out(xmlNode *shadow, unsigned number);

#endif
