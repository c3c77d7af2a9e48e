#pragma once

#define MYR_MAX_BINDS_PER_ACTION 4           // keys and buttons bound to one action
#define MYR_MAX_RECENT_SERVERS 6             // addresses that the settings remember
#define MYR_MAX_ADDRESS_BYTES 264            // a server's HOST:PORT in the settings, with the closing zero
#define MYR_MAX_WINDOW_SETTINGS_BYTES 262144 // the window's settings file, in bytes
