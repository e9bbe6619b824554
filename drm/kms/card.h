/* SPDX-License-Identifier: MIT */
/* A KMS card, and the heads (connector, CRTC and primary plane) that are its outputs. */
#ifndef DRM_KMS_CARD_H
#define DRM_KMS_CARD_H

#include <errno.h>

#include "drm/kms/query.h"
#include "drm/output.h"

/* Room for the console's framebuffers, and those of a splash that is on its way out. */
#define MAX_RESIDENTS 8

struct card {
	struct device device;
	struct trigger node;
	const struct commit_ops *commit;
	bool master;
	bool scanned;	 /* so a mode that is set now may be left from another monitor */
	bool probe_owed; /* a requested probe failed, or ran without master */
	bool flushes_whole_rows;
	bool keeps_format; /* the format changes only while the CRTC is off */
	enum scanout_format usual_format;
	bool scans_buffers;		   /* what is drawn shows with no flush */
	uint32_t residents[MAX_RESIDENTS]; /* framebuffers that are no successor's */
	size_t resident_count;
};

struct head {
	struct scanout_output output;
	uint32_t connector, crtc;
	struct properties plane; /* its `object` is 0 if the kernel shows none */
	drmModeModeInfo mode, preferred;
	bool has_remedy;	  /* the ladder has changed its CRTC, format or mode */
	uint32_t inherited_depth; /* in bits a pixel, if the card keeps its format; or 0 */
	int refusals;		  /* since it was last lit */
	drmModeCrtc inherited;	  /* all zero if the connector was dark */
};

/* The atomic and the legacy way. Each returns 0 or a negative errno. */
struct commit_ops {
	/* Routes the head, sets its mode if that differs, and shows the buffer alone. Blocks. */
	int (*light)(struct head *head, const struct buffer *buffer);
	/* Checks whether `light` would work, and changes nothing. NULL for legacy. */
	int (*test)(struct head *head, const struct buffer *buffer);
	/* Queues a flip, whose event carries the card. */
	int (*flip)(struct head *head, const struct buffer *buffer, const struct damage *damage);
};

extern const struct commit_ops atomic_commit_ops, legacy_commit_ops;

static inline struct card *card_of(struct device *device)
{
	return (struct card *)device;
}

static inline struct head *head_of(struct scanout_output *output)
{
	return (struct head *)output;
}

static inline int head_fd(const struct head *head)
{
	return card_of(head->output.device)->node.fd;
}

static inline int card_disable_crtc(const struct card *card, uint32_t crtc)
{
	return drmModeSetCrtc(card->node.fd, crtc, 0, 0, 0, NULL, 0, NULL);
}

/* Whether this errno of drmModeGetResources() means a render-only card. Kernels differ. */
static inline bool means_render_only(int cause)
{
	return cause == EOPNOTSUPP || cause == EINVAL || cause == EACCES;
}

/* Opens a card's node with universal planes, and atomic if it can. Returns -1 on failure. */
int card_open_node(const char *path, bool *atomic, struct scanout_error *error);

/* Fails with "PATH: cannot ACTION: CAUSE", and notices a card that has gone. */
bool card_fail(struct card *card, int cause, struct scanout_error *error, const char *action, ...)
	PRINTF_LIKE(4, 5);

/* heads.c */
bool card_scan(struct device *device, bool probe, struct scanout_error *error);

/* ladder.c */
enum remedy ladder_descend(struct scanout_output *output, struct scanout_error *change);

/* residents.c */

/* Notes the framebuffers that others have on the card, which this program is master of. */
void residents_find(struct card *card);
enum frame_owner residents_classify(struct card *card, uint32_t framebuffer);

/* dumb.c */
bool dumb_create(struct scanout_output *output, struct buffer *buffer, struct scanout_error *error);
void dumb_destroy(struct device *device, struct buffer *buffer);

/* Flushes the damage, or with NULL the whole buffer. Returns 0 or a negative errno. */
int dumb_flush(struct card *card, const struct buffer *buffer, const struct damage *damage);

/* Returns MAP_FAILED on failure, with the cause in errno. */
void *dumb_map(int fd, uint32_t handle, size_t size, int protection);

#endif
