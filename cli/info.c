// SPDX-License-Identifier: MIT
/* `scanout info`: lists devices, connectors and modes, as a table or as JSON. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "cli/common/json.h"
#include "cli/common/report.h"
#include "cli/machine.h"
#include "cli/verbs.h"

#define LINE_WIDTH 80
#define INDENT	   16

static const char *const connections[] = {
	[SCANOUT_CONNECTED] = "connected",
	[SCANOUT_DISCONNECTED] = "disconnected",
	[SCANOUT_CONNECTION_UNKNOWN] = "unknown",
};

static bool is_wanted(const struct scanout_connector_info *connector, const char *wanted)
{
	return !wanted || !strcasecmp(connector->name, wanted);
}

static const char *format_name(uint32_t fourcc, char name[5])
{
	for (int i = 0; i < 4; i++) {
		char letter = (char)(fourcc >> 8 * i & 0x7f);

		name[i] = (char)(letter > ' ' ? letter : '\0');
	}
	name[4] = '\0';
	return name;
}

/* Adds a word to a list that runs down the right of its label. */
static void print_wrapped(const char *label, const char *word, int *column)
{
	if (!*column || *column + 1 + (int)strlen(word) > LINE_WIDTH)
		*column = printf("\n    %-*s", INDENT - 5, *column ? "" : label) - 1;
	*column += printf(" %s", word);
}

static void print_connector(const struct scanout_connector_info *connector)
{
	char word[64];
	int column = 0;

	printf("  %-*s %s%s", INDENT - 3, connector->name, connections[connector->connection],
	       connector->non_desktop ? ", not a desktop display" : "");
	if (connector->orientation)
		printf(", panel needs a turn of %d degrees", 90 * (int)connector->orientation);
	for (const struct scanout_mode_info *mode = connector->modes; mode; mode = mode->next) {
		char rate[16] = "";

		if (mode->refresh > 0)
			snprintf(rate, sizeof(rate), "@%.4g", mode->refresh);
		snprintf(word, sizeof(word), "%dx%d%s%s%s%s", mode->width, mode->height, rate,
			 mode->interlaced ? " (interlaced)" : "", mode->current ? " (current)" : "",
			 mode->preferred ? " (preferred)" : "");
		print_wrapped("modes", word, &column);
	}
	column = 0;
	for (size_t i = 0; i < connector->format_count; i++)
		print_wrapped("formats", format_name(connector->formats[i], word), &column);
	putchar('\n');
}

static void print_table(const struct scanout_device_info *device, const char *wanted)
{
	for (; device; device = device->next) {
		const struct scanout_connector_info *connector = device->connectors;

		if (!*device->driver)
			continue;
		printf("%-*s %s, ", INDENT - 1, device->path, device->driver);
		if (device->fbdev)
			puts("fbdev");
		else if (!connector)
			puts("no connectors");
		else
			printf("%s, %s\n", device->atomic ? "atomic" : "legacy",
			       device->owned ? "owned by a program" : "free");
		for (; connector; connector = connector->next)
			if (is_wanted(connector, wanted))
				print_connector(connector);
	}
}

static const char *boolean(bool value)
{
	return value ? "true" : "false";
}

static void print_json_connector(const struct scanout_connector_info *connector)
{
	char name[5];

	fputs("\n    {\"name\": ", stdout);
	json_print_string(stdout, connector->name);
	printf(", \"status\": \"%s\", \"orientation\": %d, \"non_desktop\": %s,\n"
	       "     \"formats\": [",
	       connections[connector->connection], 90 * (int)connector->orientation,
	       boolean(connector->non_desktop));
	for (size_t i = 0; i < connector->format_count; i++) {
		fputs(i ? ", " : "", stdout);
		json_print_string(stdout, format_name(connector->formats[i], name));
	}
	fputs("],\n     \"modes\": [", stdout);
	for (const struct scanout_mode_info *mode = connector->modes; mode; mode = mode->next)
		printf("\n      {\"width\": %d, \"height\": %d, \"refresh\": %.3f, "
		       "\"interlaced\": %s, \"preferred\": %s, \"current\": %s}%s",
		       mode->width, mode->height, mode->refresh, boolean(mode->interlaced),
		       boolean(mode->preferred), boolean(mode->current), mode->next ? "," : "");
	fputs("]}", stdout);
}

static void print_json(const struct scanout_device_info *device, const char *wanted)
{
	fputs("{\"devices\": [", stdout);
	for (; device; device = device->next) {
		const struct scanout_connector_info *connector = device->connectors;

		fputs("\n  {\"path\": ", stdout);
		json_print_string(stdout, device->path);
		printf(", \"type\": \"%s\", \"driver\": ", device->fbdev ? "fbdev" : "card");
		json_print_string(stdout, device->driver);
		printf(", \"atomic\": %s, \"owned\": %s,\n   \"error\": ", boolean(device->atomic),
		       boolean(device->owned));
		json_print_string(stdout, device->problem.code ? device->problem.message : NULL);
		fputs(", \"connectors\": [", stdout);
		for (int count = 0; connector; connector = connector->next) {
			if (!is_wanted(connector, wanted))
				continue;
			fputs(count++ ? "," : "", stdout);
			print_json_connector(connector);
		}
		printf("]}%s", device->next ? "," : "");
	}
	puts("]}");
}

/* Succeeds if any device could be read, and the connector exists if one is named. */
static bool report_problems(const struct scanout_probe *probe, const char *wanted)
{
	bool readable = false, found = !wanted;

	if (!probe->devices)
		return report("no graphics card in /dev/dri; load its kernel driver or, in a "
			      "container, pass the device in");
	for (const struct scanout_device_info *device = probe->devices; device;
	     device = device->next) {
		readable |= !device->problem.code || report_error(&device->problem);
		for (const struct scanout_connector_info *connector = device->connectors; connector;
		     connector = connector->next)
			found |= is_wanted(connector, wanted);
	}
	return readable &&
	       (found || report("there is no connector %s; `scanout info` lists them", wanted));
}

bool run_info(const struct options *options)
{
	struct scanout_error error;
	struct scanout_probe *probe = scanout_probe_create(options->target.display.device, &error);
	bool done;

	if (probe)
		(options->json ? print_json : print_table)(probe->devices,
							   options->target.display.connector);
	if (options->report)
		print_machine();
	fflush(stdout);
	done = probe ? report_problems(probe, options->target.display.connector)
		     : report_error(&error);
	scanout_probe_destroy(probe);
	return done;
}
