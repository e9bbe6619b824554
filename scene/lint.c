// SPDX-License-Identifier: MIT
/* Detects common slips: JSON escapes, constant conditions, bad UTF-8, look-alike characters. */
#include "scene/lint.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/error.h"
#include "base/spelling.h"
#include "base/utf8.h"
#include "scene/builtins.h"

/* Warns once for each line of a file, but once in all for a stream, which repeats its lines. */
static bool should_warn(struct scanout_scene *scene, const char *message)
{
	return scene->warning_count < scene->max_warnings &&
	       once_is_new(&scene->warned, message, scene->whole_file ? scene->line : 0) &&
	       ++scene->warning_count;
}

void lint_warn(struct scanout_scene *scene, const char *format, ...)
{
	struct scanout_error warning;
	char message[400];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	if (!should_warn(scene, message))
		return;
	error_set(&warning, SCANOUT_OK, "warning: %s", message);
	scene_fail_at(scene, scene->line, &warning);
	scene_report(&scene->options, &warning);
}

/* The word has a variable, and text of its own beside it. */
static bool is_never_empty(const char *piece, size_t name_length)
{
	bool has_text = piece[1 + name_length], has_variable = false;

	while (*(piece = next_piece(piece)) == PIECE_VARIABLE || *piece == PIECE_TEXT) {
		has_variable |= *piece == PIECE_VARIABLE;
		has_text |= *piece == PIECE_TEXT && piece[1];
	}
	return has_text && has_variable;
}

static void check_name(struct scanout_scene *scene, const char *name)
{
	const char *nearest = builtin_nearest(name);

	if (variables_get(&scene->variables, name, true) || scene_has_timed(scene, name) ||
	    (nearest && !strcmp(nearest, name)))
		return;
	if (nearest)
		lint_warn(scene, "${%s} is empty; did you mean ${%s}?", name, nearest);
	else
		lint_warn(
			scene,
			"${%.80s} is empty, as no such variable is built in; see scanout-scene(5)",
			name);
}

static bool has_broken_utf8(const char *text)
{
	for (size_t left = strlen(text), size; left; text += size, left -= size) {
		uint32_t character;

		size = utf8_decode(text, left, &character);
		if (character == UTF8_INVALID && size == 1)
			return true;
	}
	return false;
}

/* Returns the first JSON-style \uXXXX escape inside quotes, or NULL. */
static const char *find_json_escape(const char *line)
{
	bool is_quoted = false;

	for (const char *at = line; *at; at++) {
		if (!is_quoted && *at == '#' && strchr(" \t", at[1]))
			break;
		is_quoted ^= *at == '"';
		if (!is_quoted || *at != '\\' || !at[1])
			continue;
		if (*++at == 'u' && strspn(at + 1, "0123456789abcdefABCDEF") >= 4)
			return at - 1;
	}
	return NULL;
}

void lint_line(struct scanout_scene *scene, const char *line)
{
	const char *escape = *scene->template == PIECE_END ? NULL : find_json_escape(line);

	if (escape)
		lint_warn(scene,
			  "%.6s is no escape here, and shows as it is; write the letter itself, "
			  "or give the JSON to --data",
			  escape);
	for (const char *piece = scene->template; *piece != PIECE_END; piece = next_piece(piece)) {
		if (*piece == PIECE_NAMED && word_starts_with(piece + 1, "if=") &&
		    is_never_empty(piece, strlen("if=")))
			lint_warn(
				scene,
				"if= only asks whether its value is empty, and this one never is; "
				"for the opposite use unless=, and compare in the script");
		if (*piece == PIECE_NAMED && word_starts_with(piece + 1, "unless=") &&
		    is_never_empty(piece, strlen("unless=")))
			lint_warn(
				scene,
				"unless= only asks whether its value is empty, and this one never is; "
				"compare in the script");
		if (*piece == PIECE_VARIABLE && is_builtin(piece + 1))
			check_name(scene, piece + 1);
		if (has_broken_utf8(piece + 1))
			lint_warn(
				scene,
				"this is not UTF-8 (Windows-1252?), so some letters show as \xef\xbf\xbd; save the scene as UTF-8");
	}
}

static bool is_odd_space(uint32_t character)
{
	return (character >= 0x2000 && character <= 0x200b) || character == 0x202f ||
	       character == 0x205f || character == 0x3000;
}

static bool is_curly_quote(uint32_t character)
{
	return (character >= 0x2018 && character <= 0x201f) || character == 0xab ||
	       character == 0xbb;
}

void lint_explain(const char *line, struct scanout_error *error)
{
	bool is_quoted = false;

	for (size_t left = strlen(line), size;
	     left && error && error->code == SCANOUT_ERROR_INVALID; line += size, left -= size) {
		uint32_t character;

		size = utf8_decode(line, left, &character);
		is_quoted ^= character == '"';
		if (is_quoted)
			continue;
		if (character == '#' && line[1] == ' ')
			return;
		if (is_odd_space(character))
			error_prefix(
				error,
				"U+%04X looks like a space, but does not part words; type a plain one",
				character);
		else if (is_curly_quote(character))
			error_prefix(
				error,
				"curly quotes do not hold words together; type \"straight\" ones");
		else if (character == UTF8_INVALID && size == 1)
			error_prefix(error,
				     "this is not UTF-8 (Windows-1252?); save the scene as UTF-8");
		else
			continue;
		return;
	}
}
