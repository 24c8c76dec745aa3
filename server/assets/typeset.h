/* Sets words in type, with this machine's fonts. */
#pragma once

#include "server/assets/asset.h"

/* A loader for a name that is a wording. Any other asset it can only borrow. It needs no context. */
asset_loader typeset_load;
