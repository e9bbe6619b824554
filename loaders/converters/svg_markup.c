// SPDX-License-Identifier: MIT
/* Reads an SVG's XML, to find what librsvg would leave out. */
#include <string.h>

#include "loaders/converters/converter.h"
#include "loaders/converters/svg_markup.h"
#include "loaders/converters/svg_shadow.h"

#include <gio/gio.h>
#include <libxml/entities.h>
#include <libxml/parser.h>

#define SVG_NAMESPACE "http://www.w3.org/2000/svg"

struct scan_state {
	struct markup *markup;
	GRegex *css_link, *css_font;
	GPtrArray *addresses; /* The attributes that hold a picture. */
	unsigned mended;
};

/* Every gzip file is sent to this converter, and most are large and not SVG. */
static bool starts_as_svg(GInputStream *stream)
{
	char head[8192];
	gsize size, length = 0;

	g_input_stream_read_all(stream, head, sizeof(head) - 1, &size, NULL, NULL);
	for (gsize i = 0; i < size; i++)
		if (head[i])
			head[length++] = head[i];
	head[length] = '\0';
	return strstr(head, "<svg") || strstr(head, ":svg") || strstr(head, "<!DOCTYPE svg");
}

static bool is_packed(GBytes *file)
{
	gsize size;
	const char *bytes = g_bytes_get_data(file, &size);

	return size && *bytes == '\x1f';
}

static GInputStream *unpack(GBytes *file)
{
	g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(file);
	g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);

	return is_packed(file) ? g_converter_input_stream_new(stream, G_CONVERTER(gzip))
			       : g_steal_pointer(&stream);
}

static int read_stream(void *stream, char *bytes, int size)
{
	return (int)g_input_stream_read(stream, bytes, (gsize)size, NULL, NULL);
}

static xmlParserInput *refuse_entity(const char *address G_GNUC_UNUSED,
				     const char *id G_GNUC_UNUSED,
				     xmlParserCtxt *parser G_GNUC_UNUSED)
{
	return NULL;
}

/* Returns NULL for malformed XML, with a libxml2 error code in `cause`. */
static xmlDoc *read_xml(GBytes *file, int *cause)
{
	g_autoptr(GInputStream) stream = unpack(file);
	xmlParserCtxt *parser = xmlNewParserCtxt();
	xmlDoc *document;

	if (!parser)
		give_up_for_memory();
	xmlSetExternalEntityLoader(refuse_entity);
	document = xmlCtxtReadIO(parser, read_stream, NULL, stream, NULL, NULL,
				 XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE);
	*cause = parser->errNo;
	if (*cause == XML_ERR_NO_MEMORY)
		give_up_for_memory();
	if (document && *cause == XML_NS_ERR_UNDEFINED_NAMESPACE)
		g_clear_pointer(&document, xmlFreeDoc);
	xmlFreeParserCtxt(parser);
	return document;
}

static GBytes *write_xml(xmlDoc *document)
{
	xmlChar *text;
	int size;

	xmlDocDumpMemoryEnc(document, &text, &size, "UTF-8");
	if (!text)
		give_up_for_memory();
	return g_bytes_new_with_free_func(text, (gsize)size, xmlFree, text);
}

static bool is_named(const xmlNode *node, const char *name)
{
	return node->type == XML_ELEMENT_NODE && xmlStrEqual(node->name, (const xmlChar *)name);
}

/* Steps a pre-order walk below `top`, skipping the node's children unless `entered`. */
static xmlNode *next_node(xmlNode *node, const xmlNode *top, bool entered)
{
	if (entered && node->type == XML_ELEMENT_NODE && node->children)
		return node->children;
	while (node != top && !node->next)
		node = node->parent;
	return node == top ? NULL : node->next;
}

static bool has_text(const xmlNode *element)
{
	g_autofree char *text = (char *)xmlNodeGetContent(element);

	return text && *g_strstrip(text);
}

/* An editor that puts its HTML in a switch has plain SVG follow it, which is drawn. */
static bool is_lost_html(xmlNode *element)
{
	if (is_named(element->parent, "switch") &&
	    (xmlPreviousElementSibling(element) ||
	     xmlHasProp(element, (const xmlChar *)"requiredFeatures") ||
	     xmlHasProp(element, (const xmlChar *)"requiredExtensions")))
		return false;
	for (xmlNode *node = element->children; node; node = next_node(node, element, true))
		if (node->type == XML_ELEMENT_NODE && node->properties)
			return true;
	return has_text(element);
}

static const char *value_of(const xmlNode *first)
{
	const char *text = first && first->content ? (const char *)first->content : "";

	return text + strspn(text, " \t\r\n");
}

static void scan_css(struct scan_state *state, const char *css)
{
	bool *lacks = state->markup->lacks;

	if (!strchr(css, '@') && !strstr(css, "url("))
		return;
	lacks[LACK_LINKED_FILE] |= g_regex_match(state->css_link, css, 0, NULL);
	lacks[LACK_FONT] |= g_regex_match(state->css_font, css, 0, NULL);
}

static void scan_address(struct scan_state *state, xmlAttr *href)
{
	const xmlNode *element = href->parent;
	const char *address = value_of(href->children);
	bool is_picture = is_named(element, "image") || is_named(element, "feImage");

	if (!*address || *address == '#' || is_named(element, "a") || is_named(element, "script"))
		return;
	if (g_ascii_strncasecmp(address, "data:", 5))
		state->markup->lacks[is_picture ? LACK_LINKED_PICTURE : LACK_LINKED_FILE] = true;
	else if (is_picture)
		g_ptr_array_add(state->addresses, href);
}

/* Returns whether librsvg looks inside the element. */
static bool scan_element(struct scan_state *state, xmlNode *element)
{
	bool *lacks = state->markup->lacks;
	bool is_svg =
		!element->ns || xmlStrEqual(element->ns->href, (const xmlChar *)SVG_NAMESPACE);

	if (is_svg ? is_named(element, "metadata") : !is_named(element, "include"))
		return false;
	if (is_named(element, "foreignObject")) {
		lacks[LACK_HTML] |= is_lost_html(element);
		return false;
	}
	lacks[LACK_TEXT_PATH] |= is_named(element, "textPath") && has_text(element);
	lacks[LACK_FLOWED_TEXT] |= is_named(element, "flowRoot") && has_text(element);
	lacks[LACK_FONT] |= is_named(element, "glyph");
	lacks[LACK_PAINT] |= is_named(element, "meshgradient") || is_named(element, "hatch");
	for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
		if (xmlStrEqual(attribute->name, (const xmlChar *)"href"))
			scan_address(state, attribute);
		else if (!attribute->ns)
			scan_css(state, value_of(attribute->children));
	if (is_named(element, "style"))
		for (const xmlNode *text = element->children; text; text = text->next)
			scan_css(state, value_of(text));
	if (is_named(element, "feDropShadow"))
		shadow_spell_out(element, state->mended++);
	return true;
}

static bool has_outer_entity(const xmlDtd *dtd)
{
	for (const xmlNode *node = dtd ? dtd->children : NULL; node; node = node->next)
		if (node->type == XML_ENTITY_DECL &&
		    ((const xmlEntity *)node)->etype == XML_EXTERNAL_GENERAL_PARSED_ENTITY)
			return true;
	return false;
}

/* Returns whether the document has changed. */
static bool scan_document(struct scan_state *state, xmlDoc *document)
{
	unsigned before = state->mended;
	bool enters;

	state->markup->lacks[LACK_LINKED_FILE] |= has_outer_entity(document->intSubset);
	for (xmlNode *node = document->children; node;
	     node = next_node(node, (xmlNode *)document, enters)) {
		enters = node->type == XML_ELEMENT_NODE && scan_element(state, node);
		if (node->type == XML_PI_NODE &&
		    xmlStrEqual(node->name, (const xmlChar *)"xml-stylesheet"))
			state->markup->lacks[LACK_LINKED_FILE] |= !strstr(value_of(node), "data:");
	}
	return state->mended != before;
}

/* Returns NULL unless the address holds an SVG. */
static GBytes *decode_svg(const char *address)
{
	const char *comma = strchr(address, ',');
	guchar *bytes;
	gsize size;

	if (!comma || !g_str_has_prefix(address, "data:image/svg+xml"))
		return NULL;
	if (!g_strstr_len(address, comma - address, ";base64"))
		return g_uri_unescape_bytes(comma + 1, -1, NULL, NULL);
	bytes = g_base64_decode(comma + 1, &size);
	return g_bytes_new_take(bytes, size);
}

static void embed_svg(xmlAttr *href, xmlDoc *document)
{
	g_autoptr(GBytes) file = write_xml(document);
	g_autofree char *text =
		g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
	g_autofree char *address = g_strconcat("data:image/svg+xml;base64,", text, NULL);

	xmlSetNsProp(href->parent, href->ns, href->name, (const xmlChar *)address);
}

/* Scans embedded SVGs too, one level deep. Their own pictures are only recorded. */
static void scan_pictures(struct scan_state *state)
{
	GPtrArray *addresses = state->addresses;
	guint count = addresses->len;

	for (guint i = 0; i < count; i++) {
		xmlAttr *href = addresses->pdata[i];
		g_autoptr(GBytes) file = decode_svg(value_of(href->children));
		xmlDoc *inner = file ? read_xml(file, &(int){ 0 }) : NULL;

		if (inner && scan_document(state, inner))
			embed_svg(href, inner);
		g_ptr_array_add(addresses, href);
		while (addresses->len > count) {
			href = g_ptr_array_steal_index(addresses, addresses->len - 1);
			g_hash_table_add(state->markup->pictures,
					 g_strdup(value_of(href->children)));
		}
		xmlFreeDoc(inner);
	}
}

struct markup markup_scan(GBytes *file)
{
	struct markup markup = { .bytes = file,
				 .pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
								   NULL) };
	struct scan_state state = {
		.markup = &markup,
		.css_link =
			g_regex_new("@import(?![^;]*data:)|url\\(\\s*+[\"']?+(?!#|data:)[^)#]*#",
				    G_REGEX_RAW, 0, NULL),
		.css_font = g_regex_new("@font-face[^}]*url\\(", G_REGEX_RAW, 0, NULL),
		.addresses = g_ptr_array_new(),
	};
	g_autoptr(GInputStream) stream = unpack(file);
	xmlDoc *document;
	int cause;

	if (is_packed(file) && !starts_as_svg(stream))
		give_up(SCANOUT_ERROR_NOT_PICTURE,
			"this is packed with gzip, and is no SVG; unpack it");
	document = read_xml(file, &cause);
	if (!document) {
		markup.is_damaged = cause != XML_ERR_UNSUPPORTED_ENCODING;
		return markup;
	}
	if (!is_named(xmlDocGetRootElement(document), "svg"))
		give_up(SCANOUT_ERROR_NOT_PICTURE,
			"this is XML of another kind, not a picture; export it as SVG or PNG");
	scan_document(&state, document);
	scan_pictures(&state);
	if (state.mended) {
		markup.bytes = write_xml(document);
		g_bytes_unref(file);
	}
	xmlFreeDoc(document);
	return markup;
}

void markup_warn(const struct markup *markup)
{
	static const char *const names[LACK_COUNT] = {
		[LACK_LINKED_PICTURE] = "links to another picture",
		[LACK_LINKED_FILE] = "links to another file",
		[LACK_EMBEDDED_PICTURE] = "an unreadable embedded picture",
		[LACK_HTML] = "HTML in a foreignObject",
		[LACK_TEXT_PATH] = "text on a path",
		[LACK_FLOWED_TEXT] = "flowed text",
		[LACK_FONT] = "its own font",
		[LACK_PAINT] = "a mesh or hatch fill",
	};
	g_autoptr(GString) line = g_string_new("");

	for (int lack = 0; lack < LACK_COUNT; lack++)
		if (markup->lacks[lack])
			g_string_append_printf(line, "%s%s",
					       line->len ? ", " : "drawn without: ", names[lack]);
	if (line->len)
		send_warning(
			g_string_append(
				line, "; export it as PNG, or with PNGs embedded and text as paths")
				->str);
}
