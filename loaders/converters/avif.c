// SPDX-License-Identifier: MIT
/* The AVIF converter: stills and sequences, through libavif. */
#include <math.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <avif/avif.h>

#include "base/util.h"
#include "loaders/converters/converter.h"
#include "loaders/converters/mend.h"
#include "loaders/converters/sandbox.h"
#include "loaders/converters/view.h"
#include "loaders/converters/xmp.h"

#define MAX_THREADS 4
#define MAX_SIDE    65535
/* Four planes of 16 bits. */
#define BYTES_PER_PIXEL 8

#define HAS_VERSION_1 (AVIF_VERSION_MAJOR >= 1)

static void check(const avifDecoder *decoder, avifResult result)
{
	const char *cause = *decoder->diag.error ? decoder->diag.error : avifResultToString(result);
	const avifImage *image = decoder->image;

	if (result == AVIF_RESULT_OK)
		return;
	if (result == AVIF_RESULT_OUT_OF_MEMORY)
		give_up_for_memory();
	check_memory(image ? (uint64_t)image->width * image->height * BYTES_PER_PIXEL : 0);
	if (result == AVIF_RESULT_TRUNCATED_DATA)
		give_up(SCANOUT_ERROR_CORRUPT, "");
	if (result == AVIF_RESULT_DECODE_COLOR_FAILED || result == AVIF_RESULT_DECODE_ALPHA_FAILED)
		give_up(SCANOUT_ERROR_CORRUPT, cause);
	give_up_on_library("libavif", avifVersion(), cause);
}

/* libavif would keep a copy of every frame that it read, so it gets pages that can be dropped. */
static struct span map_file(void)
{
	struct stat status;
	struct span file;

	if (fstat(STDIN_FILENO, &status))
		give_up(SCANOUT_ERROR_SYSTEM, "cannot read the file");
	file.size = (size_t)MIN(status.st_size, PTRDIFF_MAX);
	file.bytes = mmap(NULL, file.size, PROT_READ | PROT_WRITE, MAP_PRIVATE, STDIN_FILENO, 0);
	if (file.bytes == MAP_FAILED) {
		check_memory(0);
		give_up(SCANOUT_ERROR_SYSTEM, "cannot map the file");
	}
	return file;
}

static bool has_alpha_in_tiles(struct span file)
{
	uint32_t tile = boxes_reference(file, "dimg", boxes_primary_item(file), 0);

	return tile && boxes_referrer(file, "auxl", tile, 0);
}

static avifDecoder *parse(struct span file, long cores)
{
	avifDecoder *decoder = avifDecoderCreate();

	if (!decoder)
		give_up_for_memory();
	boxes_check_whole(file);
	mend_avif(file);
	/* Early encoders left out boxes that the standard asks for, and browsers do without. */
	decoder->strictFlags = AVIF_STRICT_DISABLED;
	decoder->imageDimensionLimit = MAX_SIDE;
	decoder->maxThreads = (int)CLAMP(cores, 1, MAX_THREADS);
	check(decoder, avifDecoderSetIOMemory(decoder, file.bytes, file.size));
	check(decoder, avifDecoderParse(decoder));
	return decoder;
}

/* libavif 0.11 ignores the alpha of single tiles, so that is decoded as a grid of its own. */
static void add_alpha_of_tiles(avifImage *image, long cores)
{
	struct span file = map_file();
	const avifImage *mask;
	avifDecoder *decoder;

	mend_to_alpha_grid(file);
	decoder = parse(file, cores);
	check(decoder, avifDecoderNextImage(decoder));
	mask = decoder->image;
	if (mask->width != image->width || mask->height != image->height ||
	    mask->depth != image->depth || mask->yuvRange != AVIF_RANGE_FULL)
		give_up_on_library("libavif", avifVersion(),
				   "the alpha of its tiles needs libavif 1.0 or later");
	image->alphaPlane = mask->yuvPlanes[AVIF_CHAN_Y];
	image->alphaRowBytes = mask->yuvRowBytes[AVIF_CHAN_Y];
}

static struct view find_view(const avifImage *image)
{
	struct view view = view_of(image->width, image->height);
	avifCleanApertureBox crop = image->clap;

	if (image->transformFlags & AVIF_TRANSFORM_CLAP)
		view_crop(&view, (uint32_t[]){ crop.widthN, crop.widthD, crop.heightN, crop.heightD,
					       crop.horizOffN, crop.horizOffD, crop.vertOffN,
					       crop.vertOffD });
	if (image->transformFlags & AVIF_TRANSFORM_IROT)
		view_turn(&view, image->irot.angle);
	if (image->transformFlags & AVIF_TRANSFORM_IMIR)
#if HAS_VERSION_1
		view_mirror(&view, image->imir.axis);
#else
		view_mirror(&view, image->imir.mode);
#endif
	return view;
}

static struct wire_facts describe(const avifDecoder *decoder, struct view view)
{
	const avifImage *image = decoder->image;
	struct wire_facts facts = view_facts(view);

	facts.primaries = image->colorPrimaries;
	facts.transfer = image->transferCharacteristics;
	facts.has_alpha = decoder->alphaPresent != 0;
	facts.exif_size = (uint32_t)image->exif.size;
	facts.profile_size = (uint32_t)image->icc.size;
	facts.frame_count = (uint32_t)decoder->imageCount;
#if HAS_VERSION_1
	if (decoder->repetitionCount >= 0)
		facts.plays = (uint32_t)decoder->repetitionCount + 1;
#endif
	return facts;
}

static void send_frame(const avifDecoder *decoder, struct scanout_rect area, avifRGBImage *rgb)
{
	const avifImage *image = decoder->image;
	const uint32_t *pixels = (void *)rgb->pixels;

	if (image->width != rgb->width || image->height != rgb->height)
		give_up(SCANOUT_ERROR_UNSUPPORTED, "its frames change size");
	/*
	 * libyuv is quicker, but it pales the blues of limited range, and truncates deep samples.
	 */
	rgb->avoidLibYUV = image->yuvRange == AVIF_RANGE_LIMITED || image->depth > 8;
	/* Without libyuv, smoothing the chroma of a large frame takes longer than its delay. */
	if (rgb->avoidLibYUV && decoder->imageCount > 1)
		rgb->chromaUpsampling = AVIF_CHROMA_UPSAMPLING_NEAREST;
	check(decoder, avifImageYUVToRGB(image, rgb));
	if (decoder->imageCount > 1)
		send_delay((int32_t)fmin(round(decoder->imageTiming.duration * 1000), INT32_MAX));
	for (int y = area.y; y < area.y + area.height; y++)
		send_row(pixels + (size_t)y * rgb->width + area.x, (size_t)area.width);
	fflush(stdout);
}

static avifRGBImage make_rgb(const avifImage *image)
{
	avifRGBImage rgb;

	avifRGBImageSetDefaults(&rgb, image);
	rgb.depth = 8;
	rgb.format = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? AVIF_RGB_FORMAT_BGRA
							       : AVIF_RGB_FORMAT_ARGB;
	rgb.rowBytes = rgb.width * (uint32_t)sizeof(uint32_t);
	rgb.pixels = allocate(rgb.height, rgb.rowBytes);
	return rgb;
}

void convert(void)
{
	const void *exif;
	long cores = sysconf(_SC_NPROCESSORS_ONLN);
	struct wire_facts facts;
	avifDecoder *decoder;
	struct span file;
	struct view view;
	avifRGBImage rgb;
	bool lacks_alpha;
	uint32_t frame;

	sandbox_enter();
	file = map_file();
	decoder = parse(file, cores);
	view = find_view(decoder->image);
	facts = describe(decoder, view);
	lacks_alpha = !HAS_VERSION_1 && !facts.has_alpha && facts.frame_count == 1 &&
		      has_alpha_in_tiles(file);
	facts.has_alpha |= lacks_alpha;
	exif = append_xmp(&facts, decoder->image->exif.data, decoder->image->xmp.data,
			  decoder->image->xmp.size);
	frame = send_facts(facts, exif, decoder->image->icc.data).frame;
	rgb = make_rgb(decoder->image);
	do {
		check(decoder, avifDecoderNthImage(decoder, frame));
		if (lacks_alpha)
			add_alpha_of_tiles(decoder->image, cores);
		send_frame(decoder, view.area, &rgb);
		madvise(file.bytes, file.size, MADV_DONTNEED);
		frame = (frame + 1) % facts.frame_count;
	} while (facts.frame_count > 1);
}
