// SPDX-License-Identifier: MIT
/* The quirks of real drivers, as Linux 6.12 has them. The sizes are scaled down for the tests. */
#include "tests/unit/drm/fake.h"

/* vop_crtc_mode_valid(): on RK3399 the first CRTC stops at 2560 wide, and the second takes 4K. */
const struct fake_driver fake_rockchip = { "rockchip", .widest = { 256, 409 } };

/* drm_gem_dma_create(): every buffer comes from one pool of contiguous memory. */
const struct fake_driver fake_sun4i = { "sun4i-drm", .pool = 20000 };

/*
 * atomic_remove_fb() leaves the CRTC on, and handle_conflicting_encoders() then refuses its twin.
 */
const struct fake_driver fake_i915 = { "i915", .can_disable_primary = true };

/* mxsfb_set_formats() and lcdif_set_formats() are called only when the CRTC is enabled. */
const struct fake_driver fake_mxsfb = { "mxsfb-drm", .keeps_format = true };
const struct fake_driver fake_lcdif = { "imx-lcdif", .keeps_format = true };

/* mipi_dbi_dev_init() prefers 16 bits, and mipi_dbi_buf_copy() cuts other frames down to them. */
const struct fake_driver fake_mipi_dbi = { "panel-mipi-dbi", .preferred_depth = 16 };

/* drm_mode_getplane_res() hides the cursor's plane from atomic clients, so none is listed. */
const struct fake_driver fake_virtio = { .name = "virtio_gpu" };

/* radeon_crtc_init() sets a gamma size, and no GAMMA_LUT property. */
const struct fake_driver fake_radeon = { "radeon", .gamma_size = 256 };

/*
 * drm_gem_vram_plane_helper_prepare_fb() pins a buffer in video memory, and only in a real commit.
 */
const struct fake_driver fake_hibmc = { "hibmc", .pinnable = 20000 };
