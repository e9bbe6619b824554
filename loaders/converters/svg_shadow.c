// SPDX-License-Identifier: MIT
/* Rewrites feDropShadow as its input, merged over a flood cut to that input's blurred shape. */
#include "loaders/converters/svg_shadow.h"

#include <stdio.h>
#include <string.h>

#include "base/util.h"
#include "loaders/converters/converter.h"

static xmlNode *checked(xmlNode *node)
{
	if (!node)
		give_up_for_memory();
	return node;
}

static void set(xmlNode *element, const char *name, const char *value)
{
	if (value && !xmlSetProp(element, (const xmlChar *)name, (const xmlChar *)value))
		give_up_for_memory();
}

static void copy(xmlNode *to, const xmlNode *from, const char *name)
{
	xmlChar *value = xmlGetProp(from, (const xmlChar *)name);

	set(to, name, (const char *)value);
	xmlFree(value);
}

static void move(xmlNode *to, xmlNode *from, const char *name)
{
	copy(to, from, name);
	xmlUnsetProp(from, (const xmlChar *)name);
}

/* What is missing, or has a unit, is 2 in a shadow and would be 0 in the other primitives. */
static void copy_number(xmlNode *to, const xmlNode *shadow, const char *name)
{
	char *value = (char *)xmlGetProp(shadow, (const xmlChar *)name);

	set(to, name, value && !value[strspn(value, "0123456789+-.eE, ")] ? value : "2");
	xmlFree(value);
}

static xmlNode *new_step(const xmlNode *shadow, const char *name)
{
	xmlNode *step = checked(
		xmlNewDocNode(shadow->doc, shadow->parent->ns, (const xmlChar *)name, NULL));

	copy(step, shadow, "color-interpolation-filters");
	copy(step, shadow, "style");
	copy(step, shadow, "class");
	return step;
}

/* The element itself becomes the flood, so that it keeps the colour that a style sheet gives it. */
void shadow_spell_out(xmlNode *shadow, unsigned number)
{
	static const char *const outputs[] = { "x", "y", "width", "height", "result" };
	xmlNode *input = xmlAddPrevSibling(shadow, new_step(shadow, "feOffset"));
	xmlNode *blur = xmlAddPrevSibling(shadow, new_step(shadow, "feGaussianBlur"));
	xmlNode *offset = xmlAddPrevSibling(shadow, new_step(shadow, "feOffset"));
	xmlNode *cut = xmlAddNextSibling(shadow, new_step(shadow, "feComposite"));
	xmlNode *merge = xmlAddNextSibling(cut, new_step(shadow, "feMerge"));
	char input_name[32], shape_name[32];

	snprintf(input_name, sizeof(input_name), "scanout-input-%u", number);
	snprintf(shape_name, sizeof(shape_name), "scanout-shape-%u", number);
	/* An offset of nothing gives the input a name, which it may lack. */
	move(input, shadow, "in");
	set(input, "result", input_name);
	copy_number(blur, shadow, "stdDeviation");
	copy_number(offset, shadow, "dx");
	copy_number(offset, shadow, "dy");
	set(offset, "result", shape_name);
	xmlNodeSetName(shadow, (const xmlChar *)"feFlood");
	set(cut, "in2", shape_name);
	set(cut, "operator", "in");
	xmlAddChild(merge, new_step(shadow, "feMergeNode"));
	set(xmlAddChild(merge, new_step(shadow, "feMergeNode")), "in", input_name);
	for (size_t i = 0; i < ARRAY_SIZE(outputs); i++)
		move(merge, shadow, outputs[i]);
}
