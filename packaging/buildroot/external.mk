# SPDX-License-Identifier: MIT

include $(BR2_EXTERNAL_SCANOUT_PATH)/package/scanout/scanout.mk
