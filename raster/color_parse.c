// SPDX-License-Identifier: MIT
/* Parses colours: hexadecimal, names, and functions such as rgb(). */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/color.h>

#include "base/error.h"
#include "base/number.h"
#include "base/spelling.h"
#include "raster/color_names.h"

#define BLANKS " \t"

struct notation {
	const char *name;
	const char *example;
	size_t count;
	/* Each value's maximum, which 100% stands for. 0 allows any number. */
	double full[4];
	struct scanout_color (*convert)(const double *values);
};

static struct scanout_color convert_rgb(const double *values)
{
	return scanout_rgb((uint8_t)lround(values[0]), (uint8_t)lround(values[1]),
			   (uint8_t)lround(values[2]));
}

static struct scanout_color convert_rgba(const double *values)
{
	struct scanout_color color = convert_rgb(values);

	color.a = (uint8_t)lround(values[3] * 255);
	return color;
}

static struct scanout_color convert_hsv(const double *values)
{
	return scanout_color_from_hsv(values[0], values[1], values[2]);
}

static struct scanout_color convert_cmy(const double *values)
{
	return scanout_color_from_cmy(values[0], values[1], values[2]);
}

static struct scanout_color convert_xyy(const double *values)
{
	return scanout_color_from_xyy(values[0], values[1], values[2]);
}

/* The bits are intensity, red, green and blue, except that dark yellow is brown. */
static struct scanout_color convert_bgi(const double *values)
{
	long index = lround(values[0]);
	uint8_t off = index & 8 ? 0x55 : 0, on = (uint8_t)(off + 0xaa);

	if (index == 6)
		return scanout_rgb(0xaa, 0x55, 0);
	return scanout_rgb(index & 4 ? on : off, index & 2 ? on : off, index & 1 ? on : off);
}

static const struct notation notations[] = {
	{ "rgb(", "rgb(255,0,0), each from 0 to 255", 3, { 255, 255, 255 }, convert_rgb },
	{ "rgba(", "rgba(255,0,0,0.5), alpha from 0 to 1", 4, { 255, 255, 255, 1 }, convert_rgba },
	{ "hsv(", "hsv(120,100%,50%)", 3, { 0, 1, 1 }, convert_hsv },
	{ "cmy(", "cmy(0%,100%,100%)", 3, { 1, 1, 1 }, convert_cmy },
	{ "xyY(", "xyY(0.3127,0.329,1), each from 0 to 1", 3, { 1, 1, 1 }, convert_xyy },
	{ "bgi(", "bgi(9), a whole number from 0 to 15", 1, { 15 }, convert_bgi },
};

/* Commas or blanks separate the values, as in CSS. */
static bool read_values(const char *text, const struct notation *notation, double *values)
{
	for (size_t i = 0; i < notation->count; i++) {
		double full = notation->full[i];

		if (i && *text == ',')
			text++;
		text = number_parse(text + strspn(text, BLANKS), &values[i]);
		if (!text)
			return false;
		if (*text == '%' && full > 0) {
			values[i] = values[i] * full / 100;
			text++;
		}
		if ((full > 0 && (values[i] < 0 || values[i] > full)) ||
		    !strchr(",)" BLANKS, *text))
			return false;
		text += strspn(text, BLANKS);
	}
	if (notation->convert == convert_bgi && values[0] != floor(values[0]))
		return false;
	return !strcmp(text, ")");
}

static bool parse_hex(const char *digits, struct scanout_color *color)
{
	size_t count = strspn(digits, "0123456789abcdefABCDEF");
	uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
	uint8_t channels[4] = { [3] = 255 };
	size_t width = count > 4 ? 2 : 1;

	if (digits[count] || (count != 3 && count != 4 && count != 6 && count != 8))
		return false;
	for (size_t i = count / width; i--; value >>= 4 * width)
		channels[i] = (uint8_t)(width == 2 ? value : (value & 15) * 17);
	*color = scanout_rgba(channels[0], channels[1], channels[2], channels[3]);
	return true;
}

static bool parse_name(const char *text, struct scanout_color *color, struct scanout_error *error)
{
	struct suggestion suggestion = { .typed = text };
	struct scanout_color unmarked;

	for (size_t i = 0; i < color_name_count; i++)
		if (word_equals(text, color_names[i].name)) {
			*color = scanout_color_from_argb(color_names[i].argb);
			return true;
		}
	if (strlen(text) >= 6 && parse_hex(text, &unmarked))
		return fail(error, SCANOUT_ERROR_INVALID,
			    "'%s' is not a colour; did you mean '#%s'?", text, text);
	for (size_t i = 0; i < color_name_count; i++)
		suggestion_offer(&suggestion, color_names[i].name);
	if (suggestion.nearest)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "'%s' is not a colour; did you mean '%s'?", text, suggestion.nearest);
	return fail(error, SCANOUT_ERROR_INVALID,
		    "'%.80s' is not a colour; use #rrggbb, a CSS name or rgb(R,G,B)", text);
}

bool scanout_color_parse(const char *text, struct scanout_color *color, struct scanout_error *error)
{
	if (*text == '#')
		return parse_hex(text + 1, color) ||
		       fail(error, SCANOUT_ERROR_INVALID,
			    "'%.80s' is not a colour; use #rgb, #rrggbb or #rrggbbaa", text);

	for (size_t i = 0; i < ARRAY_SIZE(notations); i++) {
		const struct notation *notation = &notations[i];
		double values[4] = { 0 };

		if (!word_starts_with(text, notation->name))
			continue;
		if (!read_values(text + strlen(notation->name), notation, values))
			return fail(error, SCANOUT_ERROR_INVALID,
				    "'%.80s' is not a colour; write it as %s", text,
				    notation->example);
		*color = notation->convert(values);
		return true;
	}
	return parse_name(text, color, error);
}
